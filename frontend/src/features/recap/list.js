import { attendedClasses } from "../../link/recaps.js";
import { t } from "../../model/text.js";
import { find, html } from "../../ui/dom.js";

/** Lists, on the home page, the classes that this browser has a recap and a completion code of. */
export function listRecaps() {
  const links = attendedClasses().map(({ code, joined, title }) => {
    const date = new Date(joined).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return html("a", { class: "row", href: `recap#${code}` }, `${title ?? code} · ${date}`);
  });
  if (links.length > 0)
    find("#join").append(html("details", { id: "recaps" }, html("summary", {}, t("recap.list")), ...links));
}
