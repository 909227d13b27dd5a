import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { firstLine } from "./programs.js";

export const BINARY = fileURLToPath(new URL("../../../.tools/chalknet", import.meta.url));
export const HOST_KEY = "a test+key.1";

export async function chalknet(...args) {
  return (await promisify(execFile)(BINARY, args, { timeout: 60_000 })).stdout;
}

/** The real binary, on a loopback port and a data folder of its own. */
export class Server {
  data = mkdtempSync(join(tmpdir(), "chalknet-"));
  address = "127.0.0.1:0";

  async start(...flags) {
    const args = ["--addr", this.address, "--data", this.data, "--host-key", HOST_KEY, "--no-open", ...flags];
    this.process = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
    [this.url, this.address] = (await firstLine(this.process)).match(/http:\/\/(\S+)/);
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  [Symbol.asyncDispose]() {
    return this.remove();
  }

  async remove() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }

  /** Deletes all that it stores, and reports whether it is then as good as new. A fork or a teacher cannot be deleted. */
  async empty() {
    if ((await this.request("GET", "teachers", HOST_KEY)).teachers.length > 0) return false;
    for (const [path, list] of Object.entries({
      courses: "courses",
      department: "lessons",
      library: "items",
      lessons: "lessons",
      assignments: "assignments",
      platforms: "platforms",
    })) {
      const { [list]: rows } = await this.request("GET", path, HOST_KEY);
      await Promise.all((rows ?? []).map(({ id }) => this.request("DELETE", `${path}/${id}`, HOST_KEY)));
    }
    const metrics = await fetch(`${this.url}/metrics`, { headers: { Authorization: `Bearer ${HOST_KEY}` } });
    return /^chalknet_forks 0$/m.test(await metrics.text());
  }

  async request(method, path, token, body) {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`${this.url}/api/${path}`, { method, headers, body: body && JSON.stringify(body) });
    const answer = await response.json();
    if (answer.error) throw new Error(answer.error.message);
    return answer;
  }

  async room(scene, lesson) {
    const links = await this.request("POST", "rooms", HOST_KEY, { scene, lesson });
    const ask = (method, what, body) => this.request(method, `rooms/${links.code}/${what}`, links.teacherToken, body);
    return {
      ...links,
      recording: async () => (await (await fetch(links.recordingUrl)).text()).trim().split("\n"),
      state: () => ask("GET", "state"),
      send: (command) => ask("POST", "commands", { ...command, id: randomUUID() }),
    };
  }
}
