import { find, html } from "../../ui/dom.js";

export function mount() {
  const element = html("div", { id: "evaluation" });
  find("#analysis").append(element);
  return { element };
}
