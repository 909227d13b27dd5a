/**
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Host} from "../../model/types.js"
 * @import {Send} from "../../link/live.js"
 */

import { asRefusal, request, roomPath } from "../../link/api.js";
import { changeDetector } from "../../model/screen.js";
import { find, html, onClick, set, setText } from "../../ui/dom.js";
import { openDrawer } from "../../ui/drawers.js";
import { numberIn } from "../../ui/fields.js";
import { toast } from "../../ui/notices.js";

const SIMULATED_STUDENTS = 20;

/**
 * Wires the drawer about the people in the room.
 * @param {LiveRoom} room
 * @param {Send} send
 */
export function showClass(room, send) {
  const { screen } = room;
  /** @type {(what: string, body: object) => Promise<unknown>} */
  const put = (what, body) =>
    request("PUT", `${roomPath(room.code)}/${what}`, { token: room.token, body }).catch((error) =>
      toast(asRefusal(error).message),
    );

  const quota = find("#quota", HTMLInputElement);
  quota.addEventListener("change", async () => {
    const points = numberIn(quota);
    if (points !== undefined) await send({ type: "setRules", quota: points });
    quota.value = String(screen.state?.class.quota);
  });
  const lobby = find("#lobby", HTMLInputElement);
  lobby.addEventListener("change", () => send({ type: "show", lobby: lobby.checked }));
  const addresses = find("#addresses", HTMLSelectElement);
  addresses.addEventListener("change", () => put("address", { address: addresses.value }));
  const simulate = onClick("#simulate", () =>
    put("rehearsal", { students: screen.host?.simulated ? 0 : SIMULATED_STUDENTS }),
  );
  wirePhonePreview(room);

  const [newQuota, newDisplay, newHost] = [changeDetector(), changeDetector(), changeDetector()];
  screen.show(({ state }) => {
    if (newQuota(state.class.quota)) quota.value = String(state.class.quota);
    if (newDisplay(state.display)) lobby.checked = state.display.lobby ?? false;
    const { host, invite } = screen;
    if (!newHost(host, invite) || !host || !invite) return;
    setText(set(find("#lagging"), { hidden: !host.lagging }), `${host.lagging} lagging`);
    addresses.replaceChildren(
      ...host.addresses.map((address) => html("option", { selected: address === host.address }, address)),
    );
    set(find("#address-choice"), { hidden: host.addresses.length < 2 });
    set(find("#join-link"), { href: invite.joinUrl }).textContent = invite.joinUrl;
    setText(find("#reach"), reach(host));
    setText(
      simulate,
      host.simulated ? "Send the simulated students away" : `Add ${SIMULATED_STUDENTS} simulated students`,
    );
  });
}

/** @param {Host} host */
function reach({ address, reached, public: isPublic }) {
  if (/^https?:\/\/(127\.|localhost[:/]|\[::1\])/.test(`${address}/`)) {
    return "Only this computer can join: it is on no network, or Chalknet was told to listen on it alone.";
  }
  if (reached) return "Other devices have reached this server.";
  if (isPublic) return "";
  return (
    "No other device has reached this computer yet. If phones cannot, allow Chalknet through the firewall. " +
    "Some Wi-Fi keeps devices apart: then use a hotspot, or run Chalknet on a server."
  );
}

/** @param {LiveRoom} room */
function wirePhonePreview({ screen }) {
  const preview = find("#preview");
  onClick("#open-preview", () => {
    if (!preview.querySelector("iframe"))
      preview.append(html("iframe", { src: `join#${screen.invite?.code}`, title: "A student's phone" }));
    set(preview, { hidden: false });
    openDrawer(undefined);
  });
  onClick("#preview .close", () => {
    preview.querySelector("iframe")?.remove();
    set(preview, { hidden: true });
  });
}
