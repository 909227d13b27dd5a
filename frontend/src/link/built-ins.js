/**
 * @import {Shape} from "../model/protocol.js"
 */
import { request } from "./api.js";

/** @type {Promise<{scenes: {name: string, title: string, network?: Shape}[], lessons: {id: string, title: string}[]}>} */
export const builtIns = new Promise((resolve) => {
  const keepTrying = () => void request("GET", "scenes").then(resolve, () => setTimeout(keepTrying, 2000));
  keepTrying();
});
