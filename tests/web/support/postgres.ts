// The PostgreSQL of tests/support/postgres.py.
import { join } from "node:path";
import { expect } from "@playwright/test";
import { eagerly, sourceFolder, type Programs } from "./programs";

const script = `
import signal, sys
sys.path.insert(0, sys.argv[1])
from postgres import running_postgres
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
with running_postgres() as postgres:
    print(postgres.create_database(), flush=True)
    signal.pause()
`;

/** Gives the URL of an empty database to `use`. */
export async function withPostgres(
  programs: Programs,
  use: (url: string) => Promise<void>,
): Promise<void> {
  const support = join(sourceFolder, "tests", "support");
  const postgres = programs.start("python3", "-B", "-c", script, support);
  try {
    await expect.poll(() => postgres.output + postgres.log, eagerly).toContain("\n");
    expect(postgres.log).toBe("");
    await use(postgres.output.trim());
  } finally {
    await postgres.stop();
  }
}
