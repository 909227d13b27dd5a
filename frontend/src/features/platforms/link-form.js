/** @import {Ask} from "./platforms.js" */
import { dateAndTime } from "../../model/dates.js";
import { t } from "../../model/text.js";
import { attempt } from "../../ui/attempt.js";
import { find, html, onSubmit } from "../../ui/dom.js";
import { CANVAS_CLOUD } from "./canvas.js";
import { addressesIn, copyable } from "./fields.js";

/**
 * Makes links for dynamic registration.
 * @param {Ask} ask
 */
export function mountLinkForm(ask) {
  const form = find("#platform-by-link form");
  const [error, result] = [find(".error", HTMLElement, form), find("#platform-link")];
  onSubmit(form, async () => {
    const urls = addressesIn(find("[name=urls]", HTMLInputElement, form).value);
    if (find("[name=cloud]", HTMLInputElement, form).checked) urls.push(...Object.values(CANVAS_CLOUD));
    result.replaceChildren();
    await attempt(error, async () => {
      const { url, expires } = await ask("POST", "platform-links", { urls });
      const advice = t("platforms.linkAdvice", { date: dateAndTime(expires) });
      result.append(copyable(t("platforms.link"), url), html("p", { class: "aside" }, advice));
    });
  });
}
