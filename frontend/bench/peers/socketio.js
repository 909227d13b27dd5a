import { createServer } from "node:http";
import { Server } from "socket.io";
import { train } from "./frames.js";

const web = createServer();
const io = new Server(web, { transports: ["websocket"] });
io.on("connection", (student) => {
  const { room } = student.handshake.query;
  student.join(room);
  student.on("edit", (edit) => {
    train(room, (frame) => io.to(room).emit("frame", frame));
    io.to(room).emit("edit", edit);
  });
});
web.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${web.address().port}`));
