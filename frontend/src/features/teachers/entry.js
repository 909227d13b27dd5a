/** How the home page comes by its key: from its link, from storage, or from an invitation that is accepted. */
import { asRefusal, request, roomPath } from "../../link/api.js";
import { leaveInFragment, readFragment } from "../../link/fragment.js";
import { randomName } from "../../link/ids.js";
import { keepTrying } from "../../link/retry.js";
import { currentKey, enterWithKey, isFramed, redeem, signIn, signOut, whoHolds } from "../../link/sign-in.js";
import { staffLink } from "../../link/staff.js";
import { browserStorage, tabStorage } from "../../link/storage.js";
import { t } from "../../model/text.js";
import { attempt } from "../../ui/attempt.js";
import { find, onClick, set, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/** Reads the page's link, and takes its secrets out of the address bar. */
export function readEntryLink() {
  const link = new URLSearchParams(readFragment().join("."));
  leaveInFragment("");
  if (isFramed) for (const name of ["key", "invitation"]) link.delete(name);
  return link;
}

/**
 * Returns the page's key, if it has one. It throws if the link is refused.
 * @param {URLSearchParams} link
 */
export async function keyFrom(link) {
  const [ticket, key] = [link.get("ticket"), link.get("key")];
  if (ticket) return redeem(ticket);
  if (key) return enterWithKey(key);
  const invitation = link.get("invitation") ?? (isFramed ? undefined : tabStorage.get("invitation"));
  if (!invitation) return currentKey();
  // It is kept until it has been answered, so that a reload on bad Wi-Fi does not lose it.
  tabStorage.set("invitation", invitation);
  return offer(invitation).finally(() => tabStorage.set("invitation", undefined));
}

/**
 * Asks before a link is used up, since a mail scanner opens links and presses nothing.
 * @param {string} invitation
 * @returns {Promise<string | undefined>}
 */
async function offer(invitation) {
  const key = currentKey();
  const present = key ? await whoHolds(key).catch(() => undefined) : undefined;
  if (invitation.startsWith(`${present?.id}.`)) return key;

  // All tabs share it, so that a link whose answer was lost can be opened again from the mail.
  const attemptName = browserStorage.get("attempt") ?? randomName();
  const preview = () => request("POST", "sign-ins/preview", { token: invitation, body: { attempt: attemptName } });
  const { name } = await keepTrying(preview, toast).catch((error) => {
    if (!present) throw error;
    toast(asRefusal(error).message);
    return {};
  });
  if (!name) return key;

  const card = find("#invitation");
  setText(find("h2", HTMLElement, card), t("invitation.title", { name }));
  setText(
    find("#invitation-present"),
    !present ? "" : present.host ? t("invitation.youAreHost") : t("invitation.youAreOther", { name: present.name }),
  );
  set(card, { hidden: false });
  find("h2", HTMLElement, card).focus();
  /** @type {Promise<string | undefined>} */
  const answer = new Promise((resolve) => {
    onClick("#decline-invitation", () => resolve(currentKey()));
    onClick("#accept-invitation", () =>
      attempt(find(".error", HTMLElement, card), async () => {
        browserStorage.set("attempt", attemptName);
        const token = await signIn(invitation, attemptName);
        browserStorage.set("attempt", undefined);
        if (key && present?.id) void signOut(key);
        resolve(token);
      }),
    );
  });
  return answer.finally(() => set(card, { hidden: true }));
}

/**
 * Goes on to the page that a ticket's link names, and reports whether there is one.
 * @param {URLSearchParams} link
 * @param {string} key
 */
export async function goOn(link, key) {
  let page = link.get("then") ?? "";
  if (!link.has("ticket") || !/^[a-z-]+(#|$)/.test(page)) return false;
  const code = page.match(/^console#(\w+)$/)?.[1];
  if (code) {
    const askForConsole = () => request("POST", `${roomPath(code)}/teachers`, { token: key });
    page = staffLink("console", code, (await keepTrying(askForConsole, toast)).teacherToken);
  }
  location.replace(page);
  return true;
}
