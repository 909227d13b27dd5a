/**
 * @import {Store} from "./draft.js"
 */

import { Refused, request } from "../../link/api.js";
import { randomName } from "../../link/ids.js";
import { t } from "../../model/text.js";

const ANSWER_MS = 30_000;

/** @param {string} id */
export function lessonPath(id) {
  return `lessons/${encodeURIComponent(id)}`;
}

/**
 * Gives up on a request that bad Wi-Fi has swallowed, which would otherwise hold up all that follow it.
 * @param {Parameters<typeof request>} details
 */
export function requestInTime(...details) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Refused({ code: "unavailable", message: t("link.unreachable") }));
    const timer = setTimeout(giveUp, ANSWER_MS);
    request(...details)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/**
 * Returns the teacher's lessons on the server.
 * @param {string} token The host key.
 * @returns {Store}
 */
export function storeFor(token) {
  /** @type {object | undefined} If its answer is lost, the same file is sent again, so that only one lesson is made. */
  let newFile;
  return {
    load: (id) => requestInTime("GET", `${lessonPath(id)}/draft`, { token }),
    save: ({ id, revision }, body) => requestInTime("PUT", `${lessonPath(id)}?base=${revision}`, { token, body }),
    async create() {
      // The random id makes it a file that the server has never seen, and so a new lesson.
      newFile ??= { version: 2, scenes: [{ id: randomName() }] };
      const { id } = await requestInTime("POST", "lessons", { token, body: newFile });
      newFile = undefined;
      return id;
    },
  };
}
