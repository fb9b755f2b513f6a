// The fields of an entry, for a driver who signs up and for an admin who corrects that.
import { el, field, fill, select } from "../ui/dom";
import type { Championship, EntryDetails } from "./league_api";

const maxCarNumber = 999;

export class EntryFields {
  readonly element: HTMLElement;
  private readonly name = el("input", { required: true, spellcheck: false });
  private readonly number = el("input", { type: "number", min: "1", max: String(maxCarNumber) });
  private readonly team = el("input", { spellcheck: false });
  private readonly car = el("select");
  private readonly carClass: HTMLSelectElement;

  constructor(
    private readonly season: Pick<Championship, "cars" | "classes">,
    given: Partial<EntryDetails>,
  ) {
    this.name.value = given.name ?? "";
    this.number.value = String(given.number ?? "");
    this.team.value = given.team ?? "";
    this.carClass = select(
      season.classes.map(({ name }) => [name, name]),
      given.class ?? "",
      () => this.offerCars(this.car.value),
    );
    this.offerCars(given.car);
    this.element = el(
      "div",
      "fields",
      field("Name", this.name),
      field("Number", this.number),
      field("Team", this.team),
      season.classes.length > 0 && field("Class", this.carClass),
      field("Car", this.car),
    );
  }

  read(): EntryDetails {
    return {
      name: this.name.value.trim(),
      number: this.number.value === "" ? null : this.number.valueAsNumber,
      car: this.car.value,
      team: this.team.value.trim(),
      class: this.carClass.value,
    };
  }

  private offerCars(chosen?: string): void {
    const listed = this.season.classes.find(({ name }) => name === this.carClass.value)?.cars;
    const cars = listed?.length ? listed : [...this.season.cars, ""];
    const option = (value: string): HTMLElement =>
      el("option", { value, selected: value === chosen }, value || "Any");
    fill(this.car, ...cars.map(option));
  }
}
