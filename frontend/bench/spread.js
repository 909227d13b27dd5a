export function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => `${sorted[Math.floor(share * (sorted.length - 1))].toFixed(1)} ms`;
  return `median ${at(0.5)}, p99 ${at(0.99)}, worst ${at(1)}`;
}
