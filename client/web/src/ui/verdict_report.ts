// A verdict, as the page shows it.
import { damageModes, type Entry } from "../api";
import type { Entrant, Proof, Refusal } from "../core/calls";
import type { RecognisedContent } from "../core/recognise";
import { formatLapTime } from "../hud/format";
import type { BoardNames } from "../store/board_names";
import {
  contentFacts,
  contentSummary,
  contentWarnings,
  identified,
  summaryLine,
  uncomparedNote,
  warningList,
  type Summary,
} from "./content_report";
import { driverName, el, facts, tag, type Child } from "./dom";
import { counted, sentence } from "./text";
import { wallRule } from "./walls";

interface Verified {
  proof: Proof;
  /** Without it, nothing says whether the signer is this page's server. */
  knowsServerKey: boolean;
  content: RecognisedContent;
  /** Of a ghost's driver. */
  names: BoardNames;
  /** Of a ghost that is on the leaderboard. */
  entry?: Entry;
  refusal?: never;
}

/** The module's verdict, and how a verified file compares with what the server knows. */
export type CheckedVerdict = Verified | { refusal: Refusal; proof?: never };

/** Enough of a key to tell it from the one beside it. */
const shortKeyDigits = 16;

export function provenanceTag(provenance: Proof["provenance"]): HTMLElement {
  const witnessed = provenance === "witnessed";
  return Object.assign(tag(provenance, witnessed ? "good" : ""), {
    title: witnessed
      ? "A server received the inputs in real time, and signed the lap."
      : "The physics is proved, but not that anyone drove it in real time.",
  });
}

function isSignedByDriver({ signer, drivers, lapS }: Proof): boolean {
  return lapS !== undefined && drivers[0]!.key === signer;
}

function isSignerInDoubt({ proof, knowsServerKey }: Verified): boolean {
  return !knowsServerKey && !isSignedByDriver(proof) && !proof.episodeChanges;
}

/** Whether an answer from the server could have changed the verdict. */
export function lacksServer(verdict: CheckedVerdict): boolean {
  return !verdict.refusal && (isSignerInDoubt(verdict) || !verdict.content.comparedWithServer);
}

function warningsOf(verified: Verified): string[] {
  const { proof, content, names } = verified;
  const warnings = contentWarnings(content);
  if (names.taken) {
    const owner = names.taken.by ? ` [${names.taken.by.slice(0, shortKeyDigits)}]` : "";
    const { name } = proof.drivers[0]!;
    warnings.push(`On this server, the name ${name} belongs to another key${owner}.`);
  }
  if (isSignerInDoubt(verified)) {
    warnings.push("The server did not answer, so the page cannot tell whether it signed this.");
  }
  return warnings;
}

/** Whether the file is verified, with no warning. */
export function isClean(verdict: CheckedVerdict): boolean {
  return !verdict.refusal && warningsOf(verdict).length === 0;
}

export function headingOf(verdict: CheckedVerdict): {
  title: string;
  look: "good" | "warn" | "bad";
} {
  if (verdict.refusal) {
    return { title: verdict.refusal.unchecked ? "Not checked" : "Refused", look: "bad" };
  }
  return isClean(verdict)
    ? { title: "Verified", look: "good" }
    : { title: "Verified, with a warning", look: "warn" };
}

function driverFacts(verified: Verified): [string, Child][] {
  const { proof, names } = verified;
  const isUnproved = !proof.driverProved && !isSignerInDoubt(verified);
  const unproved = (): Child => isUnproved && tag("unproved", "bad");
  const line = ({ name, bot, key }: Entrant): HTMLElement =>
    identified(key, driverName(name, bot), unproved(), names.taken && tag("name taken", "warn"));
  if (proof.lapS !== undefined) {
    return [
      ["Driver", line(proof.drivers[0]!)],
      ["Listed as", names.listedAs !== undefined && driverName(names.listedAs)],
    ];
  }
  const summary = el("summary", {}, counted(proof.drivers.length, "driver"), " ", unproved());
  return [["Drivers", el("details", {}, summary, ...proof.drivers.map(line))]];
}

function describeSigner({ proof, knowsServerKey }: Verified): string {
  if (proof.signerTrusted) return "This server";
  if (proof.episodeChanges) return "Whoever ran it";
  if (isSignedByDriver(proof)) return "Its driver";
  return knowsServerKey ? "An unknown server" : "Not checked";
}

function describeSettings({ damage, absAllowed, tcsAllowed }: Proof): string {
  const rule = (allowed: boolean): string => (allowed ? "allowed" : "banned");
  return `Damage ${damageModes[damage]}, ABS ${rule(absAllowed)}, TCS ${rule(tcsAllowed)}`;
}

function episodeFacts({ episodeChanges }: Proof): [string, Child][] {
  if (!episodeChanges) return [];
  return [
    ["Episode", "It set up its own world, so no leaderboard takes it."],
    ["Changed", episodeChanges.length > 0 && episodeChanges.join("; ")],
  ];
}

/** An episode's changes are not in its track or its cars, so those alone can look genuine. */
function summariesOf({ proof, content }: Verified): Summary[] {
  const ofContent = contentSummary(content);
  const summaries = ofContent ? [ofContent] : [];
  if (!proof.episodeChanges?.length) return summaries;
  const text = "Changed conditions: it is an episode, and its times do not compare with others.";
  return [...summaries.filter(({ look }) => look !== "good"), { look: "warn", text }];
}

/** For a file that plays without its report having been read. */
export function briefVerdict(verified: Verified): string {
  const summaries = summariesOf(verified).map(({ text }) => text);
  return ["Verified.", ...summaries, `The final hash is ${verified.proof.finalHash}.`].join(" ");
}

function proofReport(verified: Verified): Child[] {
  const { proof, content, entry } = verified;
  const { lapS } = proof;
  return [
    ...summariesOf(verified).map(summaryLine),
    warningList(warningsOf(verified)),
    facts(
      ["Lap time", lapS !== undefined && el("strong", "time", formatLapTime(lapS))],
      ["Walls", entry?.touched_wall && `It touched a wall. ${wallRule}`],
      ...driverFacts(verified),
      ...contentFacts(content),
      ["Settings", describeSettings(proof)],
      ...episodeFacts(proof),
      ["Signer", identified(proof.signer, describeSigner(verified))],
      ["Provenance", !isSignerInDoubt(verified) && provenanceTag(proof.provenance)],
      ["Final hash", el("code", {}, proof.finalHash)],
      ["Ticks", `${proof.ticks.toLocaleString()}, at physics revision ${proof.physicsRevision}`],
    ),
    uncomparedNote(content),
  ];
}

export function verdictReport(verdict: CheckedVerdict): HTMLElement {
  const { title, look } = headingOf(verdict);
  return el(
    "div",
    { className: "verdict", role: "status" },
    el("h3", look, title),
    ...(verdict.refusal ? [el("p", {}, sentence(verdict.refusal.reason))] : proofReport(verdict)),
  );
}
