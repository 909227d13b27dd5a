/** @import {Ask, Platform} from "./platforms.js" */
import { attempt } from "../../ui/attempt.js";
import { find, onClick, onSubmit, set, setText } from "../../ui/dom.js";
import { CANVAS_CLOUD } from "./canvas.js";
import { addressesIn } from "./fields.js";

/**
 * Returns the way to open the form for a platform, or with none for a new one.
 * @param {Ask} ask
 * @param {() => Promise<void>} onSaved
 * @returns {(platform?: Platform) => void}
 */
export function mountDialog(ask, onSaved) {
  const dialog = find("#platform-dialog", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const error = find(".error", HTMLElement, form);
  /** @type {Platform | undefined} */
  let editing;

  /** @param {object} values */
  function fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = form.elements.namedItem(name);
      if (field && "value" in field) field.value = [value].flat().join("\n");
    }
  }

  onClick("#fill-for-canvas", () => fill(CANVAS_CLOUD));
  onClick("#cancel-platform", () => dialog.close());
  onSubmit(form, async () => {
    const typed = Object.fromEntries(new FormData(form));
    const deploymentIds = String(typed.deploymentIds).split(/[\n,]/);
    const registration = { ...typed, deploymentIds, serviceUrls: addressesIn(String(typed.serviceUrls)) };
    const save = () =>
      editing ? ask("PUT", `platforms/${editing.id}`, registration) : ask("POST", "platforms", registration);
    if (!(await attempt(error, save))) return;
    form.reset();
    dialog.close();
    await onSaved();
  });

  return (platform) => {
    // A new platform's details are copied over one by one, so they outlive a stray Escape.
    if (platform || editing) form.reset();
    editing = platform;
    fill(platform ?? {});
    for (const field of form.querySelectorAll("[name=issuer], [name=clientId]")) set(field, { readonly: !!platform });
    set(find("[name=deploymentIds]", HTMLElement, form), { required: !platform });
    set(find("#fill-for-canvas"), { disabled: !!platform });
    setText(error, "");
    dialog.showModal();
  };
}
