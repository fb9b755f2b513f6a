import { linkTo, type PageName } from "../app";

export function resultAddress(id: string, driver?: string): string {
  return linkTo("result", { id, driver });
}

/** A page's choices, kept in its address. The page is not drawn afresh, so the focus stays. */
export class Address {
  constructor(
    private readonly page: PageName,
    readonly query: URLSearchParams,
    private readonly signal: AbortSignal,
  ) {}

  get(name: string): string {
    return this.query.get(name) ?? "";
  }

  /** An empty value leaves the address. */
  set(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values)) this.query.set(name, value);
    if (this.signal.aborted) return;
    history.replaceState(history.state, "", linkTo(this.page, Object.fromEntries(this.query)));
  }
}
