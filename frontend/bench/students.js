import { randomUUID } from "node:crypto";

const PATIENCE_MS = 30_000;

/** Joins a room as so many students, each of whom can send commands. */
export function seat(server, { code }, count) {
  const join = async () => {
    const { token } = await server.request("POST", `rooms/${code}/join`, "", {});
    const send = (command) => server.request("POST", `rooms/${code}/commands`, token, { ...command, id: randomUUID() });
    return { token, send };
  };
  return Promise.all(Array.from({ length: count }, join));
}

/** Opens a socket, which lasts as long as the server. It returns a way to wait for the next message that matches a pattern. */
export async function listen(server, { code }, token) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/rooms/${code}/ws`);
  const next = (pattern) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No message matched ${pattern}`)), PATIENCE_MS);
      socket.addEventListener("message", function hear({ data }) {
        if (!pattern.test(data)) return;
        socket.removeEventListener("message", hear);
        clearTimeout(timer);
        resolve();
      });
    });
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  await next(/"snapshot":/);
  return next;
}
