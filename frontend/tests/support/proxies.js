import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
      front.close();
      if (child.kill("SIGKILL")) await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

/** A network that can lose connections without a word, as it does for a sleeping phone. */
export async function relay(target, { swallows = () => false } = {}) {
  const sockets = [];
  const keep = (socket) => sockets.push(socket.on("error", () => {})) && socket;
  const server = createServer((near) => {
    keep(near).once("data", (request) => {
      if (swallows(String(request))) return;
      const far = keep(connect(target));
      far.write(request);
      near.pipe(far).pipe(near);
    });
  });
  return {
    port: await listening(server),
    loseConnections: () => {
      for (const socket of sockets) socket.unpipe();
    },
    close: () => {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
