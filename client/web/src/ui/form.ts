import { actions, el, fill, type Child } from "./dom";
import { sentence } from "./text";
import { toast } from "./toast";

/** Sends one request at a time. If that fails, it says why and keeps what was typed. */
export function requestForm(
  label: string,
  content: Child[],
  request: () => Promise<unknown>,
  ...buttons: Child[]
): HTMLFormElement {
  const submit = el("button", "button primary", label);
  const trouble = el("p", { className: "bad", role: "alert" });
  const form = el("form", "stack request", ...content, trouble, actions(submit, ...buttons));
  const refused = (error: unknown): void =>
    form.isConnected ? fill(trouble, sentence(error)) : toast(sentence(error), "bad");
  form.onsubmit = (event) => {
    event.preventDefault();
    fill(trouble);
    submit.disabled = true;
    submit.ariaBusy = "true";
    void request()
      .catch(refused)
      .finally(() => Object.assign(submit, { disabled: false, ariaBusy: null }));
  };
  return form;
}
