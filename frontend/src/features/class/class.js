/**
 * @import {View} from "../../model/screen.js"
 * @import {Host} from "../../model/protocol.js"
 * @import {EditingApp} from "../../ui/app.js"
 */

import { request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { find, html, set, setText } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";
import { numberIn } from "../../ui/fields.js";
import { toast, toastFailure } from "../../ui/notices.js";

const SIMULATED_STUDENTS = 20;

/**
 * Wires the drawer about the people in the room.
 * @param {EditingApp} app
 */
export function mount({ screen, room, send }) {
  /** @type {(what: string, body: object) => Promise<unknown>} */
  const put = (what, body) =>
    request("PUT", `${roomPath(room.code)}/${what}`, { token: room.token, body }).catch((error) => toastFailure(error));

  const quota = find("#quota", HTMLInputElement);
  quota.addEventListener("change", async () => {
    const points = numberIn(quota, "field.quota");
    if (points !== undefined) await send({ type: "setRules", quota: points });
    quota.value = String(screen.state?.class.quota);
  });
  const lobby = find("#lobby", HTMLInputElement);
  lobby.addEventListener("change", () => send({ type: "show", lobby: lobby.checked }));
  const addresses = find("#addresses", HTMLSelectElement);
  addresses.addEventListener("change", () => put("address", { address: addresses.value }));
  const bookmarkName = find("#bookmark input", HTMLInputElement);
  // Enter presses the form's button, which runs the action.
  find("#bookmark").addEventListener("submit", (event) => event.preventDefault());

  // Its tab is opened with a copy of this one's storage, and so with the host key.
  const editReplay = find("#edit-replay");

  const [newQuota, newDisplay, newHost] = [changeDetector(), changeDetector(), changeDetector()];
  /** @type {View} */
  const draw = ({ state }) => {
    set(editReplay, { href: `edit-replay#${screen.you?.room}` });
    if (newQuota(state.class.quota)) quota.value = String(state.class.quota);
    if (newDisplay(state.display)) lobby.checked = state.display.lobby ?? false;
    const { host, invite } = screen;
    if (!newHost(host, invite) || !host || !invite) return;
    setText(set(find("#lagging"), { hidden: !host.lagging }), t("classDrawer.lagging", { count: host.lagging }));
    addresses.replaceChildren(
      ...host.addresses.map((address) => html("option", { selected: address === host.address }, address)),
    );
    set(find("#address-choice"), { hidden: host.addresses.length < 2 });
    set(find("#join-link"), { href: invite.joinUrl }).textContent = invite.joinUrl;
    setText(find("#reach"), reach(host));
  };
  return {
    draw,
    toggleCode() {
      if (screen.state?.class.locked) return toast(t("classDrawer.noCodeWhileLocked"));
      return send({ type: "show", lobby: !screen.state?.display.lobby });
    },
    async changeCode() {
      const made = await request("POST", `${roomPath(room.code)}/code`, { token: room.token }).catch(toastFailure);
      if (made) toast(t("classDrawer.codeChanged"));
    },
    toggleSimulation: () => put("rehearsal", { students: screen.host?.simulated ? 0 : SIMULATED_STUDENTS }),
    simulationLabel: () =>
      screen.host?.simulated
        ? t("classDrawer.stopSimulating")
        : t("classDrawer.simulate", { count: SIMULATED_STUDENTS }),
    async bookmark() {
      const { error } = await send({ type: "bookmark", title: bookmarkName.value.trim() });
      if (error) return;
      bookmarkName.value = "";
      toast(t("classDrawer.bookmarked"));
    },
    async end() {
      if (!(await confirmed(t("classDrawer.endWarning"), t("classDrawer.end")))) return;
      await send({ type: "end" });
      openDrawer("class");
    },
  };
}

/** @param {Host} host */
function reach({ address, reached, public: isPublic }) {
  if (/^https?:\/\/(127\.|localhost[:/]|\[::1\])/.test(`${address}/`)) {
    return t("classDrawer.onlyLocal");
  }
  if (reached) return t("classDrawer.reached");
  if (isPublic) return "";
  return t("classDrawer.notReached");
}
