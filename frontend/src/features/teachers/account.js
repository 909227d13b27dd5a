/**
 * Says on the home page who is signed in, and lets them sign out.
 * @import {Identity} from "../../link/sign-in.js"
 */
import { request } from "../../link/api.js";
import { closePageOf, confineToTab, isFramed, signOut } from "../../link/sign-in.js";
import { t, tNodes } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, set } from "../../ui/dom.js";
import { moreMenu } from "../../ui/more-menu.js";
import { toast, toastFailure } from "../../ui/notices.js";
import { showSecrets } from "./secrets.js";

/**
 * @param {Identity} me
 * @param {string} token
 */
export function showAccount(me, token) {
  if (me.host) return void set(find("#to-admin"), { hidden: false });
  const bar = set(find("#account"), { hidden: false });
  bar.append(html("p", {}, ...tNodes("account.signedInAs", { name: html("b", {}, me.name) })));
  if (isFramed) return;

  const leave = async () => {
    await signOut(token);
    closePageOf(token);
  };
  const here = async () => {
    if (await confirmed(t("account.signOutWarning"), t("account.signOut"))) await leave();
  };
  const everywhere = async () => {
    const note = { invitation: t("account.keyStays"), lms: t("account.sharedByInstructors"), sso: "" };
    const warning = `${t("account.everywhereWarning")} ${note[me.source ?? "sso"]}`;
    if (!(await confirmed(warning, t("account.everywhere")))) return;
    await request("DELETE", "sign-ins", { token });
    await leave();
  };
  const anotherDevice = async () =>
    showSecrets(t("account.anotherDevice"), t("account.deviceNote"), await request("POST", "tickets", { token }));
  const thisTab = async () => {
    confineToTab(token);
    toast(t("account.inThisTab"));
  };
  const newKey = async () => {
    if (!(await confirmed(t("account.newKeyWarning"), t("account.newKey")))) return;
    await showSecrets(t("account.yourKey"), "", await request("POST", "me/key", { token }));
  };

  /** @type {(label: string, run: () => Promise<void>) => HTMLElement} */
  const choice = (label, run) => button(label, () => run().catch(toastFailure));
  bar.append(
    moreMenu(
      me.name,
      choice(t("account.anotherDevice"), anotherDevice),
      ...(me.course ? [] : [choice(t("account.thisTabOnly"), thisTab)]),
      ...(me.source === "invitation" ? [choice(t("account.newKey"), newKey)] : []),
      choice(t("account.everywhere"), everywhere),
    ),
    choice(t("account.signOut"), here),
  );
}
