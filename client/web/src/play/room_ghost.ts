// The ghost in a time-trial room, where the driver's best lap is the one on the leaderboard.
import { api, type Entry, type Query, type Room } from "../api";
import type { PageContext } from "../app";
import type { Roster, Venue } from "../core/calls";
import type { Child } from "../ui/dom";
import { attempt } from "../ui/toast";
import type { GhostCar } from "./ghost_car";
import { GhostPicker } from "./ghost_picker";

/** The waits before each look for a new best lap, which the leaderboard has to verify and store. */
const storingWaitsMs = [500, 1000, 2000, 4000, 8000, 16_000, 32_000];

export class RoomGhost {
  private readonly picker: GhostPicker;
  private readonly name: string;
  private board: Query | null = null;
  private bestLapS: number | undefined;

  constructor(
    private readonly context: PageContext,
    private readonly room: Room,
    ghostCar: GhostCar,
  ) {
    this.name = context.driver.name;
    this.picker = new GhostPicker(
      ghostCar,
      () => this.board!,
      () => this.ownBest(),
    );
  }

  /** Call every frame, with the car that is being driven. */
  follow(venue: Venue, model: number): void {
    const car = venue.cars[model]!.id;
    if (venue.id === this.board?.track && car === this.board.car) return;
    const { damage, abs_allowed, tcs_allowed } = this.room;
    this.board = { track: venue.id, car, damage, abs_allowed, tcs_allowed };
    attempt(() => this.picker.reset());
  }

  onRoster({ lines }: Roster): void {
    const bestLapS = lines.find(({ name, here }) => here && name === this.name)?.bestLapS;
    const isNew = bestLapS !== this.bestLapS;
    this.bestLapS = bestLapS;
    if (this.board && isNew && bestLapS) attempt(() => this.refreshOnceStored(bestLapS));
  }

  field(): Child {
    return this.board && this.picker.field();
  }

  private async refreshOnceStored(lapS: number): Promise<void> {
    for (const waitMs of storingWaitsMs) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      if (lapS !== this.bestLapS) return;
      const stored = await this.ownEntry().catch(() => undefined);
      if (stored && stored.lap_s <= lapS) return this.picker.refresh();
    }
  }

  private async ownEntry(): Promise<Entry | undefined> {
    const { entries } = await api.leaderboard({ ...this.board, name: this.name });
    const key = this.context.driver.publicKey;
    return entries.filter((entry) => entry.key === key).sort((a, b) => a.lap_s - b.lap_s)[0];
  }

  /** The trial goes on without a ghost if the leaderboard is away. */
  private async ownBest(): Promise<Uint8Array | null> {
    try {
      const best = await this.ownEntry();
      return best ? await api.file("ghosts", best.ghost_id) : null;
    } catch {
      return null;
    }
  }
}
