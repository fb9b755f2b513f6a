// The ghost in a time-trial room, where the driver's best lap is the one on the leaderboard.
import { api, boardQuery, type BoardKey, type Entry, type Room } from "../api";
import type { PageContext } from "../app";
import type { Roster, Venue } from "../core/calls";
import { bestLapId, listedBestLaps } from "../store/best_laps";
import type { Child } from "../ui/dom";
import { attempt } from "../ui/toast";
import type { GhostCar } from "./ghost_car";
import { GhostPicker } from "./ghost_picker";

/** The waits before each look for a new best lap, which the leaderboard has to verify and store. */
const storingWaitsMs = [500, 1000, 2000, 4000, 8000, 16_000, 32_000];

export class RoomGhost {
  private readonly picker: GhostPicker;
  private readonly name: string;
  private board: BoardKey | null = null;
  private bestLapS: number | undefined;

  constructor(
    private readonly context: PageContext,
    private readonly room: Room,
    ghostCar: GhostCar,
  ) {
    this.name = context.driver.name;
    this.picker = new GhostPicker(
      ghostCar,
      () => boardQuery(this.board!),
      () => this.ownBest(),
    );
  }

  /** Call every frame, with the car that is being driven. */
  follow(venue: Venue, model: number): void {
    const car = venue.cars[model]!.id;
    if (venue.id === this.board?.track_id && car === this.board.car_id) return;
    const { damage, abs_allowed, tcs_allowed } = this.room;
    this.board = { track_id: venue.id, car_id: car, damage, abs_allowed, tcs_allowed };
    this.picker.reset();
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
    const id = bestLapId(this.board!);
    return (await listedBestLaps(this.context.driver.publicKey)).get(id)?.entry;
  }

  private async ownBest(): Promise<Uint8Array | null> {
    const best = await this.ownEntry();
    return best ? api.file("ghosts", best.ghost_id) : null;
  }
}
