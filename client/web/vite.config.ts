import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const build = resolve(process.env.CHICANE_BUILD ?? "../../build");
const outDir = join(build, "web");
/** The package exports neither its module nor a way to start it without an address. */
const zstd = resolve("node_modules/@bokuweb/zstd-wasm/dist/web");

/** The server sends NAME.gz in place of NAME to a browser that takes it. */
function compressAssets(): Plugin {
  return {
    name: "compress-assets",
    writeBundle() {
      for (const name of readdirSync(join(outDir, "assets"))) {
        const file = join(outDir, "assets", name);
        writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
      }
    },
  };
}

export default defineConfig({
  // The page may sit under a proxy's path.
  base: "./",
  resolve: { alias: { "@wasm": join(build, "wasm", "bin"), "@zstd": zstd } },
  plugins: [compressAssets()],
  build: {
    outDir,
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
  worker: { format: "es" },
  server: {
    fs: { allow: [".", build] },
    proxy: { "/api": { target: "http://127.0.0.1:8240", ws: true } },
  },
});
