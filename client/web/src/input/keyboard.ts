import { type Action, actions, layouts, type DigitalInputs } from "./actions";

export function actionOfKey(code: string): Action | undefined {
  return actions.find((action) => layouts[action].keys.includes(code));
}

/** Whether the key is for the browser, a dialog, a form, or the control that has the focus. */
function isTaken({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (code === "Space" && target.matches("button, select")) return true;
  if (code === "Enter" && target.matches("a, button, select")) return true;
  if (code.startsWith("Arrow") && target.matches("input, select")) return true;
  return target.closest("dialog, form") !== null;
}

/** `press` is offered each key that is free, and says whether it has used it. */
export function onKey(signal: AbortSignal, press: (code: string) => boolean): void {
  const listener = (event: KeyboardEvent): void => {
    if (!isTaken(event) && press(event.code)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}

export function listenToKeys(digital: DigitalInputs, signal: AbortSignal): void {
  onKey(signal, (code) => {
    const action = actionOfKey(code);
    if (action) digital.press(code, action);
    return action !== undefined;
  });
  addEventListener("keyup", (event) => digital.release(event.code), { signal });
  // A key that is let go in another window is never reported.
  addEventListener("blur", () => digital.releaseAll(), { signal });
}
