export async function figureOf(page, caption) {
  const picture = (await page.screenshot()).toString("base64");
  return `<figure><img src="data:image/png;base64,${picture}"><figcaption>${caption}</figcaption></figure>`;
}

/** Saves figures in rows, each picture at one height. */
export async function printSheet(browser, figures, { path, width, height }) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<style>
    body { display: flex; flex-wrap: wrap; gap: 20px; justify-content: center; margin: 20px; font: 20px system-ui; color: #59616e }
    figure { margin: 0; text-align: center }
    img { display: block; height: ${height}px; margin-bottom: 6px; border-radius: 10px; outline: 1px solid #878b93 }
  </style>${figures.join("")}`);
  await page.screenshot({ path, fullPage: true });
  await page.close();
}
