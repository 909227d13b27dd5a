/** @import {Answer, Command, ExperimentSetting} from "../../model/protocol.js" */

import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { html, set } from "../../ui/dom.js";
import { SETTINGS } from "../../ui/setting-names.js";

/**
 * Returns the teacher's choice of what the students' results are plotted against.
 * @param {string} id
 * @param {(command: Command) => Promise<Answer>} send
 */
export function againstField(id, send) {
  const select = html(
    "select",
    { id },
    html("option", { value: "" }, t("experiment.mostVaried")),
    ...Object.entries(SETTINGS).map(([value, { title }]) => html("option", { value }, t(title))),
    html("option", { value: "none" }, t("experiment.noSetting")),
  );
  const element = html("p", {}, html("label", { for: id }, t("experiment.against")), " ", select);
  let shared = "";
  select.addEventListener("change", async () => {
    const { error } = await send({ type: "show", against: /** @type {ExperimentSetting} */ (select.value) });
    if (error) select.value = shared;
  });
  const changed = changeDetector();
  /** @type {(against: string | undefined, isOffered: boolean) => void} */
  const show = (against, isOffered) => {
    set(element, { hidden: !isOffered });
    if (changed(against)) select.value = shared = against ?? "";
  };
  return { element, show };
}
