/** The two ways to reach a room. Each returns a wire, and reports what comes down it. */
import { roomPath } from "./api.js";

/**
 * @typedef {{token: string, since: number, history?: string}} Hello
 *
 * @typedef {object} Handlers
 * @property {() => Hello} hello
 * @property {() => void} open Commands can be sent from now on.
 * @property {(text: string) => void} message One or more lines of JSON.
 * @property {(text: string) => void} answer One that came apart from the updates.
 * @property {() => void} close
 *
 * @typedef {{send: (command: string) => void, close: () => void}} Wire
 * @typedef {(code: string, on: Handlers) => Wire} Transport
 */

/** @type {Transport} */
export function webSocket(code, on) {
  const socket = new WebSocket(new URL(`api/${roomPath(code)}/ws`, location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => {
    socket.send(JSON.stringify(on.hello()));
    on.open();
  };
  socket.onmessage = ({ data }) => on.message(data);
  socket.onclose = on.close;
  return {
    send: (command) => socket.readyState === WebSocket.OPEN && socket.send(command),
    close: () => Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close(),
  };
}

/**
 * Server-sent events come by fetch, since EventSource could carry the token only in the address.
 * @type {Transport}
 */
export function eventStream(code, on) {
  const { token, since, history = "" } = on.hello();
  const aborter = new AbortController();
  const options = { headers: { Authorization: `Bearer ${token}` }, signal: aborter.signal };
  const end = () => aborter.signal.aborted || on.close();
  /** @type {Promise<unknown> | undefined} Commands go one at a time, so that they keep their order. */
  let sending;

  const listen = async () => {
    const response = await fetch(`api/${roomPath(code)}/events?since=${since}&history=${history}`, options);
    if (!response.ok) {
      // A proxy's own error page is not a refusal, and only ends this try.
      const { error } = await response.json();
      return error?.code && on.message(JSON.stringify({ error }));
    }
    sending = Promise.resolve();
    on.open();
    const [reader, decoder] = [
      /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader(),
      new TextDecoder(),
    ];
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) on.message(event.replace(/(^|\n)data: /g, "$1"));
    }
  };
  listen().then(end, end);

  /** @param {string} body */
  const post = async (body) => {
    const text = await (await fetch(`api/${roomPath(code)}/commands`, { ...options, method: "POST", body })).text();
    if (JSON.parse(text).ack) on.answer(text);
    else end();
  };
  return {
    send: (command) => {
      sending = sending?.then(() => post(command)).catch(end);
    },
    close: () => aborter.abort(),
  };
}
