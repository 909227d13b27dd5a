import { readFileSync } from "node:fs";

export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Returns the most memory that a process has held. Linux alone tells this. */
export function peakMemory({ pid }) {
  if (process.platform !== "linux") return "unknown";
  return megabytes(1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
}
