// A browser has no way to plug in a controller, so these stand in its list.
import type { Page } from "@playwright/test";

export interface FakePad {
  id: string;
  mapping: string;
  axes: number[];
  /** The button that is down. */
  pressed?: number;
}

declare global {
  interface Window {
    /** What the page has asked of the pads' motors. */
    rumbles?: (GamepadEffectParameters | "reset")[];
  }
}

/** Waits until the page has read them. */
export async function holdPads(page: Page, ...pads: FakePad[]): Promise<void> {
  await page.evaluate((pads) => {
    const rumbles = (window.rumbles ??= []);
    const vibrationActuator = {
      playEffect: (_: string, effect: GamepadEffectParameters) =>
        Promise.resolve(rumbles.push(effect)),
      reset: () => Promise.resolve(rumbles.push("reset")),
    };
    const gamepads = pads.map(({ pressed, ...pad }) => ({
      ...pad,
      vibrationActuator,
      buttons: Array.from({ length: 16 }, (_, index) => ({ value: Number(index === pressed) })),
    }));
    return new Promise<void>((wasRead) => {
      navigator.getGamepads = () => (wasRead(), [null, ...(gamepads as unknown as Gamepad[])]);
    });
  }, pads);
}
