import { type Action, actions, layouts, type DigitalInputs } from "./actions";

export function actionOfKey(code: string): Action | undefined {
  return actions.find((action) => layouts[action].keys.includes(code));
}

/** Whether the key is for the browser, a dialog, a form, or the control that has the focus. */
function isTaken(event: KeyboardEvent, isTabbing: boolean): boolean {
  const { code, target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (code === "Space" && target.matches("button")) return true;
  if (code === "Enter" && target.matches("a, button, select")) return true;
  if (code.startsWith("Arrow") && target.matches("input:not([type=range])")) return true;
  // A click leaves a list with the focus, though the user has done with it. Only in the paddock
  // is there nothing else for the arrows to do.
  if (/^Arrow(Up|Down)/.test(code) && target.matches(isTabbing ? "select" : ".paddock select")) {
    return true;
  }
  return target.closest("dialog[open], form") !== null;
}

/** `press` is offered each key that is free, and says whether it has used it. */
export function onKey(signal: AbortSignal, press: (code: string) => boolean): void {
  let isTabbing = false;
  const listener = (event: KeyboardEvent): void => {
    isTabbing ||= event.code === "Tab";
    if (isTaken(event, isTabbing) || !press(event.code)) return;
    event.preventDefault();
    // Not every browser lets that keep a key from a list.
    if (event.target instanceof HTMLSelectElement && !isTabbing) event.target.blur();
  };
  addEventListener("keydown", listener, { signal });
  addEventListener("pointerdown", () => (isTabbing = false), { signal });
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
