import { html } from "./dom.js";

/**
 * Resolves once a style sheet applies to the page. The bundler calls it for the views that load later.
 * @param {string} href
 */
export function addStyleSheet(href) {
  return new Promise((resolve, reject) => {
    const link = html("link", { rel: "stylesheet", href });
    link.addEventListener("load", resolve);
    link.addEventListener("error", reject);
    document.head.append(link);
  });
}
