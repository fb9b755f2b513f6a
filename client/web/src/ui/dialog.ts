import { actions, button, el, type Child } from "./dom";
import { requestForm } from "./form";

/** A modal dialog, which goes when it is closed or `signal` fires. */
export function openDialog(
  signal: AbortSignal,
  title: string,
  ...content: Child[]
): HTMLDialogElement {
  const dialog = el(
    "dialog",
    { className: "card", ariaLabel: title },
    el("h2", {}, title),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog that asks nothing. It has a Close button, after any others. */
export function openReport(
  signal: AbortSignal,
  title: string,
  content: Child,
  ...buttons: Child[]
): HTMLDialogElement {
  const close = button("Close", () => dialog.close());
  const dialog = openDialog(signal, title, content, actions(...buttons, close));
  // The focus has gone to a button, which a long report puts out of sight of its beginning.
  dialog.scrollTop = 0;
  return dialog;
}

/** Whether the user agreed. */
export function ask(
  signal: AbortSignal,
  title: string,
  yes: string,
  ...content: Child[]
): Promise<boolean> {
  const form = el(
    "form",
    "stack",
    ...content,
    actions(
      el("button", "button primary", yes),
      button("Cancel", () => dialog.close()),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  const dialog = openDialog(signal, title, form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** A dialog that stays open, with what was typed in it, until `request` succeeds. */
export function askAndSend(
  signal: AbortSignal,
  title: string,
  yes: string,
  content: Child[],
  request: () => Promise<unknown>,
): void {
  const send = async (): Promise<void> => {
    await request();
    dialog.close();
  };
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(signal, title, requestForm(yes, content, send, cancel));
}
