import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

/** Returns the first of some programs that is installed. Debian keeps nginx off a plain user's PATH. */
export function onPath(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Returns the line that a program prints once it is ready, and fails if it ends or stays silent instead. */
export async function firstLine(child, output = child.stdout) {
  for await (const line of createInterface({ input: output, signal: AbortSignal.timeout(60_000) })) {
    output.resume();
    return line;
  }
  throw new Error(`${child.spawnfile} did not start`);
}
