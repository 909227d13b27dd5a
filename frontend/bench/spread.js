export function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))].toFixed(1)} ms`;
  return `median ${at(0.5)}, p99 ${at(0.99)}, worst ${at(1)}`;
}

/** Runs in a page, and returns the times between its frames. */
export function frameGaps(seconds) {
  return new Promise((resolve) => {
    const times = [];
    requestAnimationFrame(function note(now) {
      times.push(now);
      if (now - times[0] < 1000 * seconds) requestAnimationFrame(note);
      else resolve(times.slice(1).map((time, k) => time - times[k]));
    });
  });
}
