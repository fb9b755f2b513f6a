export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `time-trial` and `timed_out` as words. */
export function words(name: string): string {
  return name.replaceAll(/[-_]/g, " ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** As `12:05`. */
export function formatClock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** An estimate, as `about 40 s` or `about 3 min`. */
export function formatEstimate(seconds: number): string {
  const tensS = Math.max(Math.ceil(seconds / 10), 1) * 10;
  return tensS <= 90 ? `about ${tensS} s` : `about ${Math.round(seconds / 60)} min`;
}

export function formatDate(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** With the day of the week and the reader's time zone, for a time to turn up at. */
export function formatStart(iso: string): string {
  return new Date(iso).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** As `5.0 s` or `0.25 s`. */
export function formatPenalty(seconds: number): string {
  return `${seconds.toFixed(3).replace(/0{1,2}$/, "")} s`;
}

/** The module's and the server's errors are clauses. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return capitalised(text) + (text.endsWith(".") ? "" : ".");
}
