/** @import {App} from "../../ui/app.js" */

/** @param {App} _app */
export function mount(_app) {
  return {};
}
