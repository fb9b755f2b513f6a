// Chooses a driver by any name that it has had. What is chosen is its key.
import { button, dotted, el, field, fill, type Child } from "../ui/dom";
import { counted } from "../ui/text";
import { failure } from "../ui/waiting";
import { resultsApi, type FilterChoices, type FoundDriver } from "./results_api";

const maxSuggestions = 8;
/** So that a name which is being typed costs one request. */
const typingPauseMs = 300;
/** Enough to tell two keys of one name apart. */
const keyDigits = 6;

export class DriverSearch {
  private readonly input = el("input", { type: "search", autocomplete: "off" });
  readonly field = field("Driver", this.input);
  readonly suggestions = el("div", { className: "actions suggestions", ariaLive: "polite" });
  private timer = 0;
  /** An answer to any search but the last is dropped. */
  private searches = 0;

  constructor(private readonly choose: (key: string) => void) {
    this.input.placeholder = "Any name";
    this.input.oninput = () => {
      this.cancel();
      if (this.text === "") this.pick(null);
      else this.timer = window.setTimeout(() => void this.search(), typingPauseMs);
    };
    this.input.onkeydown = ({ key }) => {
      if (key === "Enter" && this.text !== "") void this.search({ takesOnlyMatch: true });
    };
  }

  /** Of the driver who is chosen already. */
  showName(name: string): void {
    this.cancel();
    this.input.value = name;
  }

  private get text(): string {
    return this.input.value.trim();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.searches++;
    fill(this.suggestions);
  }

  private pick(driver: FoundDriver | null): void {
    this.showName(driver?.name ?? "");
    this.input.focus();
    this.choose(driver?.key ?? "");
  }

  private async search({ takesOnlyMatch = false } = {}): Promise<void> {
    this.cancel();
    const search = this.searches;
    fill(this.suggestions, el("span", "quiet", "Searching…"));
    try {
      const found = await resultsApi.choices({ driver: this.text, limit: maxSuggestions });
      if (search !== this.searches) return;
      if (takesOnlyMatch && found.total === 1) this.pick(found.drivers[0]!);
      else fill(this.suggestions, ...this.offer(found));
    } catch (error) {
      if (search !== this.searches) return;
      fill(
        this.suggestions,
        failure("The search failed.", error, () => this.search()),
      );
    }
  }

  private offer({ total, drivers }: FilterChoices): Child[] {
    if (total === 0) return [el("span", "quiet", "No driver in the results has had such a name.")];
    const suggestion = (driver: FoundDriver): HTMLElement => {
      const { key, name, sessions } = driver;
      const choice = button("", () => this.pick(driver), "small");
      fill(choice, dotted(name, `#${key.slice(0, keyDigits)}`, counted(sessions, "session")));
      return choice;
    };
    const more = total - drivers.length;
    return [
      ...drivers.map(suggestion),
      more > 0 && el("span", "quiet", `and ${more} more; type more of the name`),
    ];
  }
}
