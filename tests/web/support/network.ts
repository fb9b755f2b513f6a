// What may lie between a browser and the server.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { buildFolder, eagerly, sourceFolder, type Programs } from "./programs";

/** A link on loopback that can be slow, and can be cut. */
export class Relay {
  /** A port, or the path of a socket. */
  target: number | string = 0;
  oneWayMs = 0;
  /** How much has gone to the browser. */
  bytesDown = 0;
  private isCut = false;
  /** They stay open, and carry nothing. */
  private readonly deaf = new Set<Socket>();
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));

  async listen(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  /** Those connections that are open lose every packet from now on. New ones work. */
  dropPackets(): void {
    for (const socket of this.sockets) this.deaf.add(socket);
  }

  mend(): void {
    this.isCut = false;
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private accept(near: Socket): void {
    if (this.isCut) return void near.destroy();
    const { target } = this;
    const far = typeof target === "string" ? connect(target) : connect(target, "127.0.0.1");
    far.setNoDelay().on("data", ({ length }: Buffer) => (this.bytesDown += length));
    this.carry(near, far);
    this.carry(far, near);
  }

  private carry(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on("data", (bytes: Buffer) => {
      if (!this.deaf.has(from)) setTimeout(() => to.write(bytes), this.oneWayMs);
    });
    from.on("error", () => to.destroy());
    from.on("close", () => {
      this.sockets.delete(from);
      if (!this.deaf.has(from)) setTimeout(() => to.end(), this.oneWayMs);
    });
  }
}

/**
 * Starts nginx with TLS and the rules of docker/nginx.conf. It listens on a socket in the test's
 * folder, because it cannot pick a free port. Gives that socket's path.
 */
export async function startTlsProxy(programs: Programs, httpPort: number): Promise<string> {
  const { folder } = programs;
  await programs.start(
    "openssl",
    ...["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"],
    ...["-subj", "/CN=test", "-keyout", "key.pem", "-out", "certificate.pem"],
  ).ended;
  const rules = readFileSync(join(sourceFolder, "docker", "nginx.conf"), "utf8");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = programs.write(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
    events {}
    http {
      access_log off;
      ${scratch.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server {
        listen unix:${folder}/nginx.sock ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        ${rules.replace("8240", String(httpPort))}
      }
    }`,
  );
  const unpacked = join(buildFolder, "tools", "nginx");
  const program = existsSync(unpacked) ? unpacked : "/usr/sbin/nginx";
  const nginx = programs.start(program, "-p", folder, "-c", config, "-e", "stderr");
  await expect.poll(() => nginx.log, eagerly).toContain("event method");
  return join(folder, "nginx.sock");
}
