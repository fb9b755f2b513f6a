// The connected controllers. Some wheels and their pedals share one id, so each also has a unit.

/** As much of a `Gamepad` as is read. */
export interface Pad {
  id: string;
  /** Tells it from others of its id: its numbers of axes and buttons, and its turn among equals. */
  unit: string;
  mapping: string;
  axes: readonly number[];
  buttons: readonly { value: number }[];
  /** Not every browser or pad has them. */
  motors?: GamepadHapticActuator;
}

export class Devices {
  /** By the browser's index. A device keeps its unit when its twin is unplugged. */
  private known: (Pad | undefined)[] = [];

  list(): Pad[] {
    // Some browsers offer gamepads only to secure pages.
    const gamepads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    this.known = this.known.map((pad, index) =>
      pad?.id === gamepads[index]?.id ? pad : undefined,
    );
    for (const [index, gamepad] of gamepads.entries()) {
      if (!gamepad) continue;
      const { id, mapping, axes, buttons, vibrationActuator: motors } = gamepad;
      const unit = this.known[index]?.unit ?? this.freeUnit(gamepad);
      this.known[index] = { id, unit, mapping, axes, buttons, motors };
    }
    return this.known.filter((pad) => pad !== undefined);
  }

  private freeUnit({ id, axes, buttons }: Gamepad): string {
    for (let turn = 1; ; turn++) {
      const unit = `${axes.length}/${buttons.length}/${turn}`;
      if (!this.known.some((pad) => pad?.id === id && pad.unit === unit)) return unit;
    }
  }
}
