// What the page says about a file's track and cars.
import type { PageContext } from "../app";
import type { Venue } from "../core/calls";
import { recogniseContent, type RecognisedContent } from "../core/recognise";
import { openReport } from "./dialog";
import { button, el, facts, tag, type Child } from "./dom";
import { capitalised, sentence } from "./text";
import { attempt } from "./toast";

export function contentWarnings({ items }: RecognisedContent): string[] {
  return items.flatMap(({ namesake }) => (namesake ? [sentence(namesake.warning)] : []));
}

export interface Summary {
  look: "good" | "warn" | "";
  text: string;
}

/** The answer to the first question: can its times be set beside other people's? */
export function contentSummary({ items, comparedWithServer }: RecognisedContent): Summary | null {
  const kindsOf = (some: typeof items): string =>
    [...new Set(some.map(({ kind }) => kind))].join(" and ");
  const altered = kindsOf(items.filter(({ namesake }) => namesake));
  if (altered) {
    return { look: "warn", text: `Altered ${altered}: its times do not compare with others.` };
  }
  const unknown = kindsOf(items.filter(({ sameAs }) => !sameAs));
  if (!unknown) return { look: "good", text: `Genuine ${kindsOf(items)}.` };
  if (!comparedWithServer) return null;
  return { look: "", text: `Custom ${unknown}: not built in, and not hosted here.` };
}

export function summaryLine(summary: Summary | null): Child {
  return summary && el("p", `summary ${summary.look}`, summary.text);
}

export function warningList(warnings: string[]): Child {
  const items = warnings.map((warning) => el("li", {}, warning));
  return items.length > 0 && el("ul", "warnings", ...items);
}

/** A name and its remarks, over the id or the key that it stands for. */
export function identified(digits: string, ...label: Child[]): HTMLElement {
  return el("div", "identified", el("div", "tags", ...label), el("code", {}, digits));
}

export function contentFacts({ items }: RecognisedContent): [string, Child][] {
  return items.map(({ kind, name, id, sameAs, namesake }) => [
    capitalised(kind),
    identified(
      id,
      el("bdi", {}, name),
      namesake && tag(`not ${namesake.of}`, "warn"),
      sameAs ? tag(sameAs) : !namesake && tag(`unknown ${kind}`),
    ),
  ]);
}

export function uncomparedNote({ comparedWithServer }: RecognisedContent): Child {
  const text = "The server did not answer, so only the built-in tracks and cars were compared.";
  return !comparedWithServer && el("p", "small", text);
}

/** A few words of warning, if a lap in this content is not what it seems. */
function caution({ items, comparedWithServer }: RecognisedContent): string | null {
  const others = items.flatMap(({ namesake }) => (namesake ? [namesake.of] : []));
  const more = others.length > 1 ? `, and ${others.length - 1} more` : "";
  if (others.length > 0) return `Not ${others[0]}${more}`;
  // Another track is plain to see, but another engine is not.
  const hasUnknownCar = items.some(({ kind, sameAs }) => kind === "car" && !sameAs);
  return hasUnknownCar && comparedWithServer ? "Custom car" : null;
}

/** Puts a button in `view` if its track or one of its cars is a namesake, or a car is unknown. */
export function markNamesakes(
  { core, signal }: PageContext,
  view: HTMLElement,
  venue: Venue,
): void {
  attempt(async () => {
    const content = await recogniseContent(core, venue, venue.cars);
    const label = caution(content);
    if (!label) return;
    const report = el(
      "div",
      "verdict",
      summaryLine(contentSummary(content)),
      warningList(contentWarnings(content)),
      facts(...contentFacts(content)),
    );
    const explain = (): unknown => openReport(signal, "Track and car", report);
    view.append(button(label, explain, "small glass warn namesake"));
  });
}
