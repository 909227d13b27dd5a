/** @import {Choice, Offer, Offers} from "./offers.js" */
import { t } from "../../model/text.js";
import { attempt } from "../../ui/attempt.js";
import { find, html, onClick, onSubmit, set, setText } from "../../ui/dom.js";

/**
 * Lets an instructor choose what to link to, and takes the answer back to their LMS.
 * @param {Offers} offers
 * @param {boolean} takesSeveral
 * @param {(choices: Choice[]) => Promise<{url: string, jwt: string}>} sign
 */
export function mountPicker(offers, takesSeveral, sign) {
  const problem = find("#picker-problem");
  /** @type {Set<Offer>} */
  const chosen = new Set();
  let isAnswering = false;

  /** @param {Offer} offer */
  function rowOf(offer) {
    const input = html("input", { type: takesSeveral ? "checkbox" : "radio", name: "choice" });
    input.addEventListener("change", () => {
      if (!takesSeveral) chosen.clear();
      chosen[input.checked ? "add" : "delete"](offer);
      setText(problem, "");
    });
    return html("label", {}, input, html("span", {}, offer.title, " ", html("span", { class: "aside" }, offer.about)));
  }

  /** @param {Offer[]} picked With none, the LMS closes its dialog and adds nothing. */
  async function answer(picked) {
    if (isAnswering) return;
    isAnswering = true;
    await attempt(problem, async () => {
      const { url, jwt } = await sign(await Promise.all(picked.map((offer) => offer.choose())));
      find("#answer input", HTMLInputElement).value = jwt;
      set(find("#answer", HTMLFormElement), { action: url }).submit();
      // A second answer would add the links twice.
      await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
    });
    isAnswering = false;
  }

  for (const [kind, each] of Object.entries(offers))
    set(find(`#${kind}`), { hidden: each.length === 0 }).append(...each.map(rowOf));
  onClick("#cancel", () => answer([]));
  onSubmit(find("#picker"), () => (chosen.size > 0 ? answer([...chosen]) : setText(problem, t("picker.chooseFirst"))));
  set(document.body, { "data-ready": true });
}
