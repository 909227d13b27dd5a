/**
 * Keeps a launch's proof while the browser goes to the LMS and back, in a frame that cookies do not reach.
 * It goes to the LMS's platform storage, or else to the frame's own, which Safari allows.
 */

const ANSWER_WAIT_MS = 2000;
const ASK_AGAIN_MS = 250;

/**
 * @typedef {object} Place
 * @property {string} key
 * @property {string} [storageTarget] The name of the LMS's frame that stores values, or "_parent".
 * @property {string} storageOrigin
 */

/**
 * Reports whether the proof could be kept.
 * @param {Place} place
 * @param {string} proof
 */
export async function keepProof(place, proof) {
  if (await askPlatform(place, { subject: "lti.put_data", value: proof })) return true;
  try {
    sessionStorage.setItem(place.key, proof);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the proof, or "" if this browser has none, and forgets it.
 * @param {Place} place
 */
export async function takeProof(place) {
  try {
    const proof = sessionStorage.getItem(place.key);
    sessionStorage.removeItem(place.key);
    if (proof) return proof;
  } catch {
    // With storage blocked, only the LMS can have it.
  }
  const answer = await askPlatform(place, { subject: "lti.get_data" });
  if (typeof answer?.value !== "string") return "";
  // Canvas gives a tool only 4,096 characters in all.
  post(place, { subject: "lti.put_data", value: null, message_id: `${place.key}-clear` });
  return answer.value;
}

/**
 * Returns the LMS's answer, or nothing if it refuses or is silent.
 * @param {Place} place
 * @param {{subject: string, value?: string}} message
 * @returns {Promise<{value?: unknown} | undefined>}
 */
async function askPlatform(place, message) {
  if (!place.storageTarget) return undefined;
  const id = `${place.key}-${message.subject}`;
  const listening = new AbortController();
  const ask = () => post(place, { ...message, message_id: id });
  // The LMS's frame may still be loading, and both requests are safe to repeat.
  const asking = setInterval(ask, ASK_AGAIN_MS);
  const answer = await new Promise((resolve) => {
    /** @param {MessageEvent} event */
    const hear = ({ origin, data }) => {
      if (origin === place.storageOrigin && data?.subject === `${message.subject}.response` && data.message_id === id)
        resolve(data.error ? undefined : data);
    };
    addEventListener("message", hear, { signal: listening.signal });
    setTimeout(resolve, ANSWER_WAIT_MS);
    ask();
  });
  clearInterval(asking);
  listening.abort();
  return answer;
}

/**
 * Sends only to the LMS's own origin, since any site could have framed this page.
 * @param {Place} place
 * @param {object} message
 */
function post({ key, storageTarget = "_parent", storageOrigin }, message) {
  let frame = parent;
  try {
    if (storageTarget !== "_parent") frame = Reflect.get(parent.frames, storageTarget) ?? parent;
  } catch {
    // Asking another origin for a frame that it lacks throws.
  }
  frame.postMessage({ ...message, key }, storageOrigin);
}
