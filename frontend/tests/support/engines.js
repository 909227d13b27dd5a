/**
 * Playwright cannot drive a stock Firefox or WebKit, so Puppeteer and WebDriver do. Each engine opens
 * devices with the same few methods, so that one script runs on both. A device is a browser of its
 * own, because a window that is behind another stops drawing.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { firstLine, onPath } from "./programs.js";

const FIREFOX = onPath("firefox-esr", "firefox");

/** Each `open` puts what it must close on `cleanup`. */
export const ENGINES = [
  { name: "Firefox", lacks: !FIREFOX && "firefox", open: openInFirefox },
  { name: "WebKit", lacks: ["WebKitWebDriver", "Xvfb"].find((name) => !onPath(name)), open: openInWebKit },
];

async function openInFirefox(url, viewport, cleanup) {
  const browser = cleanup.use(
    await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, defaultViewport: viewport }),
  );
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.evaluateOnNewDocument(() =>
    addEventListener("securitypolicyviolation", ({ blockedURI }) => reportError(new Error(`${blockedURI} is blocked`))),
  );
  await page.goto(url);
  return {
    visit: (address) => page.goto(address),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    clickAt: (x, y) => page.mouse.click(x, y),
    press: (key) => page.keyboard.press(key),
    screenshot: async () => Buffer.from(await page.screenshot()),
    errors: async () => errors,
  };
}

async function openInWebKit(url, { width, height }, cleanup) {
  const run = (program, args, env) => {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    cleanup.defer(() => child.kill() && once(child, "exit"));
    return child;
  };
  // The browser ends with its display, even if it has hung.
  const display = await firstLine(
    run("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", `${width}x${height}x24`]),
  );
  const port = await findFreePort("127.0.0.1");
  run("WebKitWebDriver", [`--port=${port}`], { DISPLAY: `:${display}`, GDK_BACKEND: "x11" });
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 20_000);
  const driver = WebDriver.createSession(new Executor(new HttpClient(address)), {
    "webkitgtk:browserOptions": { args: ["--automation"] },
  });
  await driver.manage().window().setRect({ width, height });
  await driver.get(url);
  const errors = () => driver.executeScript(collectErrors);
  await errors();
  return {
    visit: (address) => driver.get(address).then(errors),
    evaluate: (script, ...args) => driver.executeScript(script, ...args),
    // A click may be the first sign that another page has loaded.
    clickAt: (x, y) => errors().then(() => driver.actions().move({ x, y, duration: 0 }).click().perform()),
    press: (key) =>
      driver
        .actions()
        .sendKeys(Key[key.toUpperCase()] ?? key)
        .perform(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    errors,
  };
}

/** WebDriver reports no script errors, so the page keeps those since the first call. One in loading shows as a dead page. */
function collectErrors() {
  if (!window.collectedErrors) {
    window.collectedErrors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
      addEventListener(type, (event) =>
        window.collectedErrors.push(`${event.message ?? event.reason ?? event.blockedURI}`),
      );
  }
  return window.collectedErrors;
}
