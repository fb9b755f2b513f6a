import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { buildFolder } from "./support/programs";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const chromium = process.env.CHICANE_CHROMIUM ?? onPath("chromium");
const firefox = process.env.CHICANE_FIREFOX ?? onPath("firefox-esr", "firefox");

export default defineConfig({
  outputDir: join(buildFolder, "tests", "web-results"),
  reporter: "list",
  // Most of a test is waiting for a race in real time.
  workers: 2,
  // Generous, for a loaded machine that draws in software. Nothing waits for them to run out.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 480, height: 360 },
    ignoreHTTPSErrors: true,
    launchOptions: {
      executablePath: chromium,
      args: ["--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"],
    },
  },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    {
      name: "firefox",
      testMatch: "*.spec.ts",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        // A stock Firefox, over WebDriver BiDi. It has WebGL only with a display.
        channel: "moz-firefox",
        headless: false,
        launchOptions: {
          executablePath: firefox,
          firefoxUserPrefs: { "webgl.force-enabled": true },
        },
      },
    },
    { name: "bench", testMatch: "bench.ts" },
  ],
});
