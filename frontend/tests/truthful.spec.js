import { expect, press, readouts, tap, test } from "./support/fixtures.js";

async function trained(room, epochs) {
  await room.send({ type: "train", epochs });
  await expect.poll(async () => (await room.state()).running).toBe(false);
}

test("a rewind to before an edit says why the cost is off the curve, and no other rewind does", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  const rewound = async (epoch) => {
    await room.send({ type: "rewind", epoch });
    await expect(page.getByTestId("epoch")).toHaveText(String(epoch));
    return page.locator("#problem").textContent();
  };
  await trained(room, 100);
  for (const epoch of [0, 1, 37, 38, 99, 100]) expect(await rewound(epoch)).toBe("");
  await room.send({ type: "editPoint", point: 1, x1: -0.5 });
  await trained(room, 20);
  expect(await rewound(90)).toMatch(
    /^The curve has (about )?0\.\d+ here: the points or settings have changed since\.$/,
  );
  expect(await rewound(110)).toBe("");
});

test("a fork in mid-run has the numbers that the replay showed", async ({ server, open }) => {
  const room = await server.room("spiral");
  await trained(room, 40);
  const lines = (await room.recording()).map((line) => JSON.parse(line));
  const lacksWeights = ({ frames }) => frames?.every((frame) => frame.length < 60);
  const page = await open("laptop", `${room.replayUrl}.${lines.findLast(lacksWeights).seq}`);
  await expect(page.locator("body")).toHaveAttribute("data-seq", String(lines.findLast(lacksWeights).seq));
  const shown = await readouts(page);
  await press(page, "Try it from here");
  await expect(page.getByText("Private.")).toBeVisible();
  await expect.poll(() => readouts(page)).toEqual(shown);
});

test("a replay says that its numbers count points that were erased", async ({ server, open }) => {
  const room = await server.room();
  const phone = await open("phone", room.joinUrl);
  for (const x of [-0.8, -0.4, 0.4]) await tap(phone, x, x);
  await expect(phone.getByTestId("correct")).toHaveText(/ 3$/);
  const { seq } = await room.send({ type: "step" });
  await room.send({ type: "eraseRegion", x1: [-1, 0], x2: [-1, 1] });
  await phone.goto(`${room.replayUrl}.${seq - 1}`);
  await expect(phone.locator("#problem")).toHaveText("The numbers also count 2 erased points.");
  await phone.keyboard.press("End");
  await expect(phone.getByTestId("correct")).toHaveText(/ 1$/);
  await expect(phone.locator("#problem")).toBeEmpty();
});

test("a student's standing is current, or is not shown", async ({ server, open }) => {
  const room = await server.room("xor");
  const [early, late] = await Promise.all([open("phone", room.joinUrl), open("phone", room.joinUrl)]);
  await room.send({ type: "setRules", mode: "explore", controls: ["train", "step"] });
  await room.send({ type: "show", spread: true });
  for (const page of [early, late]) {
    await press(page, "Step");
    await press(page, "Done");
  }
  await expect(early.locator("#own-note")).toHaveText("2 of 2 have about your cost.");
  await room.send({ type: "show", spread: false });
  await press(late, "Train");
  await expect(late.getByTestId("epoch")).toHaveText("201");
  await expect(early.locator("#own-note")).toHaveText("This network is your own.");
  await room.send({ type: "show", spread: true });
  await expect(early.locator("#own-note")).toHaveText("At least 1 of 2 has a lower cost.");
  await expect(late.locator("#own-note")).toHaveText("Your cost is among the lowest.");
});

test("a setting that would do nothing is switched off", async ({ server, open }) => {
  const room = await server.room("xor");
  const page = await open("laptop", room.teacherUrl);
  const idle = ["#penalty-rate", "#stop [value=held-out]", "[data-setting=shuffle]", "[data-setting=hideHeldOut]"];
  for (const selector of idle) await expect(page.locator(selector)).toHaveAttribute("disabled");
  await room.send({ type: "configure", penalty: "l2", heldOutShare: 0.25, batch: 4 });
  for (const selector of idle) await expect(page.locator(selector)).not.toHaveAttribute("disabled");
});

test("a host key in another alphabet is called wrong, and not unreachable", async ({ server, open }) => {
  const page = await open("phone", server.url);
  await page.getByText("I am the teacher").click();
  await page.getByLabel("Host key").fill("неверный");
  await press(page, "Unlock");
  await expect(page.locator("#unlock .error")).toContainText("host key");
});

test("a fork of numbers that are shown as classes gets the numbers back", async ({ server, open }) => {
  const room = await server.room({
    data: { generate: { shape: "reg-plane", count: 12 }, heldOutShare: 0.25 },
    network: { output: "linear" },
  });
  const labels = ({ points }) => points.map(({ y }) => y).sort();
  const numbers = labels(await room.state());
  const { seq } = await room.send({ type: "configure", output: "sigmoid" });
  const page = await open("laptop", `${room.replayUrl}.${seq}`);
  await expect(page.locator("body")).toHaveAttribute("data-seq", String(seq));
  await press(page, "Try it from here");
  await expect(page.getByText("Private.")).toBeVisible();
  const code = new URL(page.url()).hash.slice(1);
  const token = await page.evaluate((name) => sessionStorage.getItem(name), `chalknet.lab.${code}`);
  await server.request("POST", `rooms/${code}/commands`, token, { type: "configure", id: "1", output: "linear" });
  expect(labels(await server.request("GET", `rooms/${code}/state`, token))).toEqual(numbers);
});
