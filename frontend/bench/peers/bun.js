import { batching, train } from "./frames.js";

const publish = batching((room, lines) => server.publish(room, lines.join("\n")));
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
