import type { Weather } from "../core/endurance";
import { box, label, Readout } from "./readout";

/** Any less would hardly be noticed on a windscreen. */
const leastRain = 0.03;
const dampRoad = 0.1;

function rainWord(rain: number): string {
  if (rain >= 0.65) return "Heavy rain";
  return rain >= 0.3 ? "Rain" : "Light rain";
}

const formatWait = (seconds: number) =>
  seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;

/** The next change, or else what the weather is. */
export function describeWeather({ rain, stepS, wetness }: Omit<Weather, "water" | "across">) {
  const isRaining = rain[0]! >= leastRain;
  const change = rain.findIndex((later) => later >= leastRain !== isRaining);
  if (isRaining) {
    return change < 0 ? rainWord(rain[0]!) : `Rain ends in ${formatWait(change * stepS)}`;
  }
  if (change >= 0) return `Rain in ${formatWait(change * stepS)}`;
  return wetness >= dampRoad ? "Drying" : "Dry";
}

/** The coming rain as bars, from now on the left, and in words. */
export class Forecast {
  private readonly words = new Readout("hud-value");
  private readonly chart = box("hud-rain");
  private readonly bars: Readout[] = [];
  readonly root = new Readout("hud-item hud-forecast", label("Sky"), this.words, this.chart);

  draw(weather?: Weather): void {
    this.root.tone(weather ? "" : "absent");
    if (!weather) return;
    this.words.show(describeWeather(weather));
    while (this.bars.length < weather.rain.length) {
      this.bars.push(new Readout(""));
      this.chart.append(this.bars.at(-1)!.element);
    }
    weather.rain.forEach((rain, step) => this.bars[step]!.fill(rain));
  }
}
