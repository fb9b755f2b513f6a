/** As `1:23.456`, with hours if there are any. */
export function formatLapTime(seconds: number | null): string {
  if (seconds === null) return "–:––.–––";
  const ms = Math.round(Math.max(seconds, 0) * 1000);
  const minutes = Math.floor(ms / 60_000);
  const rest = ((ms % 60_000) / 1000).toFixed(3).padStart(6, "0");
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

/** As `+0.25` or `−1.30`. A gap that rounds to nothing has a plus. */
export function formatGap(seconds: number, decimals = 3): string {
  const size = Math.abs(seconds).toFixed(decimals);
  return (seconds < 0 && Number(size) > 0 ? "−" : "+") + size;
}

export function formatGear(gear: number): string {
  if (gear < 0) return "R";
  return gear === 0 ? "N" : String(gear);
}

/** As `+5 s` or `+2.5 s`. */
export function formatAddedTime(seconds: number): string {
  return `+${Number(seconds.toFixed(1))} s`;
}
