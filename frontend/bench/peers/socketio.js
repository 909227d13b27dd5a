// Tuned as its guide to performance advises: with the native add-ons of ws, and no request kept in memory.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { batching, train } from "./frames.js";

const web = createServer();
const io = new Server(web, { transports: ["websocket"] });
const publish = batching((room, messages) => io.to(room).emit("news", messages));
io.on("connection", (student) => {
  const { room } = student.handshake.query;
  student.conn.request = null;
  student.join(room);
  student.on("edit", (edit) => {
    train(room, (frame) => publish(room, frame));
    publish(room, edit);
  });
});
web.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${web.address().port}`));
