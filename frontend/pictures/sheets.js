// Puts every screen of the product side by side, in both themes: node pictures/sheets.js FOLDER [LEG…]
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { Server } from "../tests/support/server.js";
import { LEGS } from "../tests/support/tour.js";
import { figureOf, printSheet } from "./sheet.js";

const [folder, ...chosen] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);

for (const leg of chosen.length > 0 ? chosen : Object.keys(LEGS)) {
  const [server, pages, sheets] = [await new Server().start(), [], { light: [], dark: [] }];
  const open = async (device, url) => {
    const page = await browser.newPage(DEVICES[device]);
    pages.push(page);
    await page.goto(url);
    return page;
  };
  const stop = async (name, ...shown) => {
    for (const [colorScheme, figures] of Object.entries(sheets).reverse()) {
      for (const page of shown) await page.emulateMedia({ colorScheme });
      await shown[0].waitForTimeout(500);
      for (const page of shown) figures.push(await figureOf(page, name));
    }
  };
  try {
    await LEGS[leg]({ server, open, stop });
  } finally {
    await Promise.all([server.remove(), ...pages.map((page) => page.close())]);
  }
  for (const [theme, figures] of Object.entries(sheets))
    await printSheet(browser, figures, { path: join(folder, `${leg}-${theme}.png`), width: 1960, height: 420 });
}
await browser.close();
