import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, readouts, stepThroughReplay, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const RELEASES = join(import.meta.dirname, "../../cmd/chalknet/testdata/released");
const linesOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const recordings = globSync("*/*/recordings/*.jsonl", { cwd: RELEASES });
expect(recordings).not.toEqual([]);

for (const name of recordings) {
  test(`the released recording ${name} plays to where its class stood`, async ({ server, open }) => {
    const path = join(RELEASES, name);
    const [{ lastSeq }] = linesOf(path);
    const { answer: state } = linesOf(join(path, "../../answers.jsonl")).find(
      ({ room, route }) => room === basename(name, ".jsonl") && route.endsWith("/state"),
    );
    const headers = { Authorization: `Bearer ${HOST_KEY}` };
    const upload = await fetch(`${server.url}/api/recordings`, { method: "POST", headers, body: readFileSync(path) });
    const page = await open("phone", (await upload.json()).replayUrl);
    await stepThroughReplay(page, lastSeq);

    await page.keyboard.press("Home");
    await expect(page.locator("body")).toHaveAttribute("data-seq", "1");
    await page.getByLabel("Speed").selectOption("16");
    // The player waits at each question.
    await expect(async () => {
      if (await page.getByRole("button", { name: "Play" }).isVisible()) await page.keyboard.press("k");
      await expect(page.locator("body")).toHaveAttribute("data-seq", String(lastSeq), { timeout: 2000 });
    }).toPass({ timeout: 20_000 });

    if (state.question) await expect(page.locator("#question")).toContainText(state.question.options[0]);
    const { epoch, cost, correct, total, focus } = state;
    // A walk shows the network as it was before its epoch.
    if (focus.walking) await expect(page.locator("#board")).toContainText(`${focus.page + 1} of`);
    else
      expect(await readouts(page)).toEqual({
        epoch: `${epoch}`,
        cost: cost.toFixed(3),
        correct: `${correct} / ${total}`,
      });
  });
}
