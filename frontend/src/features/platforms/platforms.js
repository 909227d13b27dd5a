/** @import {Refusal} from "../../model/protocol.js" */
import { asRefusal, request } from "../../link/api.js";
import { dateAndTime } from "../../model/dates.js";
import { loadServerSentences, say, t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { mountDialog } from "./dialog.js";
import { copyable } from "./fields.js";
import { mountLinkForm } from "./link-form.js";

/**
 * @typedef {(method: string, path: string, body?: object) => Promise<any>} Ask
 * @typedef {{id: string, site?: string, course?: string, at: string}} Deployment
 *
 * @typedef {object} Platform
 * @property {string} id
 * @property {string} [name]
 * @property {string} issuer
 * @property {string} clientId
 * @property {string[]} deploymentIds
 * @property {{at: string, cause: Refusal}} [lastRefusal]
 * @property {Deployment[]} [waiting]
 *
 * @typedef {object} Listing
 * @property {Platform[]} platforms
 * @property {{loginUrl: string, launchUrl: string, jwksUrl: string, canvas: object}} [tool]
 * @property {{since: string, next?: string}} [keys]
 * @property {boolean} public
 */

/**
 * Shows the host the registered platforms, and the ways to add one.
 * @param {string} hostKey
 */
export function showPlatforms(hostKey) {
  /** @type {Ask} */
  const ask = (method, path, body) => request(method, path, { token: hostKey, body });
  const openDialog = mountDialog(ask, refresh);
  let [shown, asked] = ["", 0];

  async function refresh() {
    const turn = ++asked;
    try {
      /** @type {Listing} */
      const listing = await ask("GET", "platforms");
      if (listing.platforms.some((each) => each.lastRefusal)) await loadServerSentences();
      if (turn !== asked) return;
      setText(find("#platforms-notice"), noticeFor(listing));
      if (JSON.stringify(listing) === shown) return;
      if (!shown) showTool(listing);
      shown = JSON.stringify(listing);
      showKeys(listing);
      const list = find("#platform-list");
      if (list.contains(document.activeElement)) find("#platforms-title").focus({ preventScroll: true });
      list.replaceChildren(...listing.platforms.map(row));
    } catch (error) {
      setText(find("#platforms-notice"), asRefusal(error).message);
    }
  }

  /**
   * @param {string} question
   * @param {string} action
   * @param {() => Promise<unknown>} change
   */
  async function confirmChange(question, action, change) {
    if (!(await confirmed(question, action))) return;
    await change().catch(toastFailure);
    await refresh();
  }

  /** @param {Platform} platform */
  function row(platform) {
    const { id, issuer, clientId, deploymentIds, lastRefusal, waiting = [] } = platform;
    const name = platform.name || issuer;
    const details = t("platforms.summary", { issuer, clientId, count: deploymentIds.length });
    const remove = () =>
      confirmChange(t("platforms.confirmDelete", { name }), t("platforms.delete"), () =>
        ask("DELETE", `platforms/${id}`),
      );
    const heading = html(
      "div",
      { class: "row" },
      html("div", {}, html("h3", {}, name), html("p", { class: "aside" }, details)),
      button(t("platforms.edit"), () => openDialog(platform), { "aria-label": t("platforms.editNamed", { name }) }),
      button(t("platforms.delete"), remove, { class: "danger", "aria-label": t("platforms.deleteNamed", { name }) }),
    );
    const trouble = lastRefusal
      ? t("platforms.lastRefusal", { date: dateAndTime(lastRefusal.at), cause: say(lastRefusal.cause) })
      : "";
    const advice = deploymentIds.length + waiting.length === 0 ? t("platforms.noDeployment") : "";
    const offers = waiting.map((deployment) => offer(id, deployment));
    return html("li", {}, heading, html("p", {}, advice), ...offers, html("p", { class: "aside" }, trouble));
  }

  /**
   * @param {string} platformId
   * @param {Deployment} deployment
   */
  function offer(platformId, { id, site, course, at }) {
    const accept = () =>
      confirmChange(t("platforms.confirmAccept", { id }), t("platforms.accept"), () =>
        ask("POST", `platforms/${platformId}/deployments`, { id }),
      );
    const unnamed = t("platforms.unnamed");
    const text = t("platforms.waiting", {
      id,
      site: site ?? unnamed,
      course: course ?? unnamed,
      date: dateAndTime(at),
    });
    const label = { "aria-label": t("platforms.acceptNamed", { id }) };
    return html("div", { class: "row waiting" }, html("p", {}, text), button(t("platforms.accept"), accept, label));
  }

  mountLinkForm(ask);
  onClick("#add-platform", () => openDialog());
  onClick("#tool-keys button", () =>
    confirmChange(t("platforms.confirmRotate"), t("platforms.rotate"), async () => {
      const before = JSON.parse(shown).keys.since;
      const { since } = await ask("POST", "lti-keys");
      toast(since === before ? t("platforms.rotatesLater") : t("platforms.rotated"));
    }),
  );
  // The host registers and tries a launch in the LMS's tab, and comes back to see what became of it.
  addEventListener("focus", refresh);
  addEventListener("online", refresh);
  void refresh();
}

/** @param {Listing} listing */
function noticeFor({ tool, public: isPublic }) {
  if (!tool) return t("platforms.needsPublicUrl");
  if (!isPublic) return t("platforms.onlyLoopback");
  return /^http:\/\/(?!localhost[:/]|127\.|\[::1\])/.test(tool.launchUrl) ? t("platforms.needsHttps") : "";
}

/** @param {Listing} listing */
function showTool({ tool }) {
  if (!tool) return;
  for (const way of document.querySelectorAll("#platforms details")) set(way, { hidden: false });
  find("#tool-details").replaceChildren(
    copyable(t("platforms.launchUrl"), tool.launchUrl),
    copyable(t("platforms.loginUrl"), tool.loginUrl),
    copyable(t("platforms.keysUrl"), tool.jwksUrl),
    copyable(t("platforms.canvasJson"), JSON.stringify(tool.canvas)),
  );
}

/** @param {Listing} listing */
function showKeys({ keys }) {
  set(find("#tool-keys"), { hidden: !keys });
  if (!keys) return;
  const since = dateAndTime(keys.since);
  const text = keys.next
    ? t("platforms.keySchedule", { since, next: dateAndTime(keys.next) })
    : t("platforms.keySince", { since });
  setText(find("#tool-keys p"), text);
}
