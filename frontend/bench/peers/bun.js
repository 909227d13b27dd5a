// With "batched", Bun is handed what Chalknet's hub would send: one message every 100 ms.
import { train } from "./frames.js";

const waiting = new Map();

function gather(room, text) {
  if (!waiting.has(room)) setInterval(() => server.publish(room, waiting.get(room).splice(0).join("\n")), 100);
  waiting.set(room, [...(waiting.get(room) ?? []), text]);
}

const publish = process.argv[2] === "batched" ? gather : (room, text) => server.publish(room, text);
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: (request) => void server.upgrade(request, { data: new URL(request.url).searchParams.get("room") }),
  websocket: {
    open: (student) => student.subscribe(student.data),
    message: ({ data: room }, edit) => {
      train(room, (frame) => publish(room, JSON.stringify(frame)));
      publish(room, edit);
    },
  },
});
console.log(`127.0.0.1:${server.port}`);
