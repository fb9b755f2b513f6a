// The native programs, each test with a folder of its own.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

export const sourceFolder = fileURLToPath(new URL("../../..", import.meta.url));
export const buildFolder = resolve(sourceFolder, process.env.CHICANE_BUILD ?? "build");
export const ringTrack = join(sourceFolder, "tests", "web", "ring.toml");

/** Polls often, since most of what tests wait for comes at once. */
export const eagerly = { intervals: [50] };

export class Program {
  output = "";
  log = "";
  readonly ended: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(path: string, args: string[], folder: string) {
    this.child = spawn(path, args, {
      cwd: folder,
      env: { ...process.env, XDG_CONFIG_HOME: join(folder, "config") },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.child.stdout!.on("data", (text: Buffer) => (this.output += text.toString()));
    this.child.stderr!.on("data", (text: Buffer) => (this.log += text.toString()));
    this.ended = once(this.child, "close");
  }

  get status(): number | null {
    return this.child.exitCode;
  }

  /** The whole lines that `--json` has printed. */
  lines<Line>(): Line[] {
    return this.output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Line);
  }

  /** Waits for one of the events of this name, counted from 0. */
  async event<Event>(name: string, index = 0): Promise<Event> {
    const find = (): unknown =>
      this.lines<{ event: string }>().filter(({ event }) => event === name)[index];
    await expect.poll(() => find() ?? this.status, eagerly).not.toBeNull();
    expect(find(), this.log).toBeDefined();
    return find() as Event;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.child.kill(signal);
    await this.ended;
  }
}

export interface SessionResult {
  final_hash: string;
  replay: string;
  standings: { name: string; status: string; laps: number; distance_m: number }[];
}

export interface NativeVerdict {
  verified: boolean;
  final_hash: string;
  lap_s: number;
  driver: { name: string; key: string };
  signed_by_driver: boolean;
}

export interface Server {
  program: Program;
  address: string;
  httpPort: number;
  url: string;
}

type RoomKeys = Record<string, string | number | boolean | string[] | number[][]>;

export class Programs {
  private readonly started: Program[] = [];

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  start(path: string, ...args: string[]): Program {
    this.started.push(new Program(path, args, this.folder));
    return this.started.at(-1)!;
  }

  chicane(...args: string[]): Program {
    return this.start(join(buildFolder, "bin", "chicane"), ...args, "--json");
  }

  /** Runs a command to its end, and gives its first line. */
  async ask<Line>(...args: string[]): Promise<Line> {
    const program = this.chicane(...args);
    await program.ended;
    expect(program.status, program.log).toBe(0);
    return program.lines<Line>()[0]!;
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  readJson<Value>(path: string): Value {
    return JSON.parse(readFileSync(resolve(this.folder, path), "utf8")) as Value;
  }

  serve(room: RoomKeys = {}, ...flags: string[]): Promise<Server> {
    return this.serveRooms([room], ...flags);
  }

  serveRooms(rooms: RoomKeys[], ...flags: string[]): Promise<Server> {
    return this.serveConfig(rooms, [], ...flags);
  }

  /** A room is on the ring and without damage, unless its keys say otherwise. */
  serveConfig(rooms: RoomKeys[], laterLines: string[], ...flags: string[]): Promise<Server> {
    const lines = rooms.flatMap((room) => {
      const keys = Object.entries({ name: "main", tracks: [ringTrack], damage: "off", ...room });
      return ["[[room]]", ...keys.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
    });
    const config = this.write("server.toml", [...lines, ...laterLines, ""].join("\n"));
    return this.serveFile(config, ...flags);
  }

  async serveFile(config: string, ...flags: string[]): Promise<Server> {
    const program = this.start(
      join(buildFolder, "bin", "chicane-server"),
      ...["--config", config, "--data", join(this.folder, "data"), "--json"],
      ...["--port", "0", "--http-port", "0", ...flags],
    );
    const { port, http_port } = await program.event<{ port: number; http_port: number }>(
      "listening",
    );
    const url = `http://127.0.0.1:${http_port}/`;
    return { program, address: `127.0.0.1:${port}`, httpPort: http_port, url };
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.started.map((program) => program.stop("SIGKILL")));
  }
}
