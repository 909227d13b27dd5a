import { find, html } from "../../ui/dom.js";

export function mount() {
  const element = html("div", { id: "compare" });
  find("#analysis").append(element);
  return { element };
}
