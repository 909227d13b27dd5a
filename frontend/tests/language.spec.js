import { expect, test } from "./support/fixtures.js";
import { buildTranslated, serve, translate, untranslated } from "./support/language.js";
import { HOST_KEY } from "./support/server.js";
import { LEGS, TYPED } from "./support/tour.js";

let files;
test.beforeAll(async () => {
  files = await buildTranslated();
});

/** Returns a way to open pages in the made-up language, on a device that writes dates in Cyrillic too. */
const inLanguage = (open) => (device, url) =>
  open(device, url, { locale: "ru", reducedMotion: "reduce", beforeLoad: (page) => serve(page, files) });

/** Gathers the words that are not Chalknet's own: those of scenes and lessons, and rooms' codes and aliases. */
function watchOwnWords(server) {
  const [words, rooms, makeRoom] = [new Set(TYPED), [], server.room.bind(server)];
  server.room = async (...details) => {
    rooms.push(await makeRoom(...details));
    return rooms.at(-1);
  };
  const gather = (path, token) =>
    server.request("GET", path, token).then(
      (answer) =>
        JSON.stringify(answer, (key, value) => {
          if (["title", "alias", "text", "options", "completionCode"].includes(key))
            for (const text of [value].flat()) if (text) words.add(text);
          return value;
        }),
      () => {}, // a room may have no lesson, and the last stop has no server
    );
  return async () => {
    await gather("scenes");
    const { assignments = [] } = JSON.parse((await gather("assignments", HOST_KEY)) ?? "{}");
    for (const { id } of assignments) await gather(`assignments/${id}/results`, HOST_KEY);
    for (const { code, teacherToken } of rooms) {
      words.add(code);
      for (const what of ["students", "lesson", "report"]) await gather(`rooms/${code}/${what}`, teacherToken);
    }
    return words;
  };
}

for (const [name, leg] of Object.entries(LEGS)) {
  test(`all text comes from the catalogue: ${name}`, async ({ server, open }) => {
    const [ownWords, faults] = [watchOwnWords(server), new Map()];
    const stop = async (screen, ...pages) => {
      const words = await ownWords();
      for (const page of pages)
        for (const text of untranslated(await page.evaluate(() => window.takeText()), words))
          faults.set(text, faults.get(text) ?? screen);
    };
    await leg({ server, open: inLanguage(open), stop, say: translate });
    expect([...faults].map(([text, screen]) => `${screen}: ${text}`)).toEqual([]);
  });
}

test("English that is planted in text, an attribute, a style or a canvas, is found", async ({ server, open }) => {
  const page = await inLanguage(open)("phone", `${server.url}/problem`);
  const found = async () => untranslated(await page.evaluate(() => window.takeText()), []).sort();
  await expect(page.getByRole("heading")).toHaveText(translate("This link does not work"));
  expect(await found()).toEqual([]);
  await page.evaluate(() => {
    document.querySelector("h1").append("as text");
    document.querySelector("a").title = "as a tip";
    document.styleSheets[0].insertRule('h1::after { content: "in a style" }');
    document.createElement("canvas").getContext("2d").fillText("on a canvas", 0, 0);
  });
  expect(await found()).toEqual(['"in a style"', "as a tip", "as text", "on a canvas"]);
});
