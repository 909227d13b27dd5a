import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Duplex, PassThrough, Writable } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { firstLine, onPath } from "./programs.js";

export const NGINX = onPath("nginx");

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Real nginx, with the block from the docs. It listens on a socket file, so that no port need be guessed. */
export async function nginx(upstream, edit = (block) => block) {
  const docs = readFileSync(new URL("../../../docs/hosting.md", import.meta.url), "utf8");
  const block = edit(docs.match(/```nginx\n(.*?)```/s)[1].replace("127.0.0.1:8080", upstream));
  const folder = mkdtempSync(join(tmpdir(), "nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  const path = join(folder, "socket");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr notice; events {}
     http { access_log off; ${temporary.join(" ")} server { listen unix:${path}; ${block} } }`,
  );
  const child = spawn(NGINX, ["-e", "stderr", "-c", join(folder, "nginx.conf")], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await firstLine(child, child.stderr); // its first notice follows the opening of its socket
  const front = await relay({ path });
  return {
    port: front.port,
    close: async () => {
      front[Symbol.dispose]();
      if (child.kill("SIGKILL")) await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

/** Passes bytes on in order, each piece so much later. */
function delayedBy(ms) {
  const later = new PassThrough();
  const write = (chunk, _, done) => done(void setTimeout(() => later.write(chunk), ms));
  const final = (done) => done(void setTimeout(() => later.end(), ms));
  return Duplex.from({ readable: later, writable: new Writable({ write, final }) }).on("error", () => {});
}

/** Returns a certificate that signs itself, from the generator that comes with Go. */
export function selfSigned() {
  const cwd = mkdtempSync(join(tmpdir(), "certificate-"));
  const root = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  const generator = join(root, "src/crypto/tls/generate_cert.go");
  execFileSync("go", ["run", generator, "--host", "127.0.0.1", "--ecdsa-curve", "P256"], { cwd, stdio: "ignore" });
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => readFileSync(join(cwd, name)));
  rmSync(cwd, { recursive: true });
  return { cert, key };
}

export const relayTo = (server, options) => relay({ host: "127.0.0.1", port: new URL(server.url).port }, options);
export const through = ({ port }, link) => link.replace(/127\.0\.0\.1:\d+/, `127.0.0.1:${port}`);

/**
 * A network that can lose connections without a word, as it does for a sleeping phone.
 * It may also add a delay to each round trip, or end TLS with a certificate.
 */
async function relay(target, { swallows = () => false, delay = 0, certificate } = {}) {
  const sockets = [];
  const keep = (socket) => sockets.push(socket.on("error", () => {})) && socket;
  const server = (certificate ? createTlsServer : createServer)({ ...certificate }, (near) => {
    keep(near).once("data", (request) => {
      if (swallows(String(request))) return;
      const far = keep(connect(target));
      far.write(request);
      near.pipe(far);
      (delay ? far.pipe(delayedBy(delay)) : far).pipe(near);
    });
  });
  return {
    port: await listening(server),
    loseConnections: () => {
      for (const socket of sockets) socket.unpipe();
    },
    [Symbol.dispose]: () => {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
