import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
/**
 * @param {string} whoLeaves A whole sentence.
 * @param {string} [more] A sentence about what else will happen.
 */
export function confirmRemoval(whoLeaves, more) {
  const sentences = [whoLeaves, t("roster.removalEffects"), more, t("roster.removalUndo")];
  return confirmed(sentences.filter(Boolean).join(" "), t("roster.removeThem"));
}
