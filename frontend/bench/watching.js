import { DEVICES } from "../tests/support/browser.js";
import { HOST_KEY } from "../tests/support/server.js";

const PATIENCE_MS = 8000;

/** The home page's path, with the host key. */
export const HOME = `/#key=${encodeURIComponent(HOST_KEY)}`;

export async function open(browser, device, url, prepare) {
  const page = await browser.newPage(DEVICES[device]);
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Returns the time from the start of a visit until the frame that shows an element. */
export async function visit(browser, device, url, selector, prepare) {
  await using page = await browser.newPage(DEVICES[device]);
  await prepare?.(page);
  await page.addInitScript((wanted) => {
    window.shown = new Promise((resolve) => {
      const look = () => (document.querySelector(wanted) ? resolve(performance.now()) : requestAnimationFrame(look));
      look();
    });
  }, selector);
  await page.goto(url, { waitUntil: "commit" });
  return await page.evaluate(() => window.shown);
}

/** Returns the time from an action until the frame in which an element appears or changes on a page. The action may say when it began. */
export async function untilChanged(page, selector, act) {
  await page.evaluate(
    ([wanted, patience]) => {
      // A picture counts only once it has loaded.
      const read = () => {
        const element = document.querySelector(wanted);
        return element?.checkVisibility() && element.naturalWidth !== 0 ? element.outerHTML : undefined;
      };
      const before = read();
      window.changed = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${wanted} did not change`)), patience);
        const look = () =>
          (read() ?? before) === before ? requestAnimationFrame(look) : setTimeout(() => resolve(Date.now()));
        look();
      });
    },
    [selector, PATIENCE_MS],
  );
  const now = Date.now();
  const began = await act();
  const time = (await page.evaluate(() => window.changed)) - (typeof began === "number" ? began : now);
  if (time < 0) throw new Error(`${selector} changed before the action`);
  return time;
}

/** Clicks a control, or gives it a value, and returns the time. */
export function work(page, control, value) {
  return page.locator(control).evaluate((element, setting) => {
    const now = Date.now();
    if (setting === undefined) element.click();
    else Object.assign(element, { value: setting }).dispatchEvent(new Event("input", { bubbles: true }));
    return now;
  }, value);
}
