/** @import {EditingApp} from "../../ui/app.js" */
import { staffLink } from "../../link/staff.js";
import { find, set } from "../../ui/dom.js";

/**
 * Links the console to its report. The new tab gets the token from this one's storage, which a link passes on only if it is an opener.
 * @param {EditingApp} app
 */
export function mount({ room: { code, token } }) {
  set(find("#open-report"), { href: staffLink("report", code, token), target: "_blank", rel: "opener" });
}
