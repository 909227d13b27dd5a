import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { classroom, download, paste } from "./support/classroom.js";
import { expect, press, tap, test } from "./support/fixtures.js";
import { chalknet, HOST_KEY } from "./support/server.js";

async function drop(page, target, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64]) => {
      const carried = new DataTransfer();
      carried.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
      return carried;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

const kinds = ["<i>Oak</i>", "=Elm", "Ash"];
const rows = Array.from({ length: 60 }, (_, k) => [
  kinds[k % 3],
  k,
  20 + 10 * (k % 3) + ((k * 7) % 13),
  (100 + ((k * 37) % 90)) / 4,
]);
const cells = ["Trees", "kind\tid\theight m\tgirth cm", ...rows.map((row) => row.join("\t")), "Ash\t60\tNA\t30"].join(
  "\r\n",
);

/** Trains on the points in the room, and opens the console's Files. */
async function trainAndOpenFiles(room, teacher) {
  await room.send({ type: "configure", features: ["x1", "x2^2", "sin(x2)"], activation: "relu", hidden: [4, 3] });
  await room.send({ type: "train", epochs: 40 });
  await expect(teacher.getByTestId("epoch")).toHaveText("40");
  await press(teacher, "More");
  await press(teacher, "Files");
  return room.state();
}

test("a table comes in with its names and units, and leaves as CSV, JSON and PNG", async ({ server, open }) => {
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  await paste(teacher, cells);
  await expect(teacher.locator("#table-report")).toHaveText(
    '60 points in 3 classes. 1 row lacks a value and is left out: row 63. Read as missing: "NA".',
  );
  await teacher.locator("#table-up").selectOption("height m");
  await expect(teacher.locator("#table-report")).toContainText("three different columns");
  await teacher.locator("#table-up").selectOption("girth cm");
  await press(teacher, "Use these points");
  await expect(phone.locator("#legend span")).toHaveText(["=Elm", "<i>Oak</i>", "Ash"].sort());
  await expect(phone.locator(".axes .across")).toHaveText("height m = 54");

  const { cost } = await trainAndOpenFiles(room, teacher);
  const csv = readFileSync(await download(teacher, "Points as CSV"), "utf8");
  expect(csv.trim().split("\r\n").slice(0, 3)).toEqual([
    "height m,girth cm,kind",
    "20,25,<i>Oak</i>",
    "37,34.25,'=Elm",
  ]);
  const reread = JSON.parse(
    await chalknet("train", await download(teacher, "Save this scene"), "--epochs", "0", "--json"),
  );
  expect(reread.cost).toBeCloseTo(cost, 5);
  const picture = PNG.sync.read(readFileSync(await download(teacher, "Plot as PNG")));
  expect(
    new Set(new Uint32Array(picture.data.buffer, picture.data.byteOffset, picture.width ** 2)).size,
  ).toBeGreaterThan(200);

  await drop(teacher, "#plot", "long.csv", "1;2,5;a\n2;1;b\n".repeat(3000));
  await press(teacher, "Take a random sample");
  await expect(teacher.locator("#table-report")).toContainText("a random sample of 6000 rows");
  await press(teacher, "Use these points");
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 5000$/);
});

test("the NumPy script of a network gives its score and cost, in the table's units", async ({ server, open }) => {
  const python = ["python3", "/usr/bin/python3"].find(
    (program) => spawnSync(program, ["-c", "import numpy"], { timeout: 60_000 }).status === 0,
  );
  test.skip(!python, "Python with NumPy is not installed");
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  await paste(teacher, cells);
  await press(teacher, "Use these points");
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 60$/);
  const { correct, cost } = await trainAndOpenFiles(room, teacher);

  const check = `
rows = ${JSON.stringify(rows)}
x1, x2 = [row[2] for row in rows], [row[3] for row in rows]
y = [CLASSES.index(row[0]) for row in rows]
print((predict(x1, x2) == y).sum(), -np.log(output(x1, x2)[range(60), y]).mean())`;
  const input = readFileSync(await download(teacher, "Network as NumPy"), "utf8") + check;
  const [right, mean] = execFileSync(python, ["-"], { input, timeout: 60_000 })
    .toString()
    .trim()
    .split("\n")[1]
    .split(" ")
    .map(Number);
  expect(right).toBe(correct);
  expect(mean).toBeCloseTo(cost, 5);
});

test("each wrong guess about a table can be seen and changed, and a corrected file dropped", async ({
  server,
  open,
}) => {
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  const [report, use] = [teacher.locator("#table-report"), teacher.locator("#table-use")];
  await drop(teacher, "#plot", "harvest.xlsx", readFileSync(new URL("support/harvest.xlsx", import.meta.url)));
  await expect(teacher.getByLabel("Sheet")).toHaveValue("Plots");
  await expect(teacher.locator("#table th")).toHaveText(["plot id", "2019", "2020", "sex", "soil"]);
  await expect(report).toContainText("soil has 7 different numbers. Are they classes, or a quantity?");
  await expect(use).toBeDisabled();
  await teacher.getByLabel("Read the label as").selectOption("classes");
  await expect(report).toContainText("They are the largest of 7 classes");
  await teacher.getByLabel("Sheet").selectOption("Notes");
  await expect(report).toContainText('in the sheet "Notes", no row has');
  await teacher.getByLabel("Sheet").selectOption("Plots");
  await teacher.getByLabel("Header").selectOption("Row 4");
  await expect(teacher.locator("#table th").first()).toHaveText("101");

  const people = "age,mass,sex,region\n30,60,f,Asia\n40,80,m,NA\n50,heavy,m,Europe\n35,70,m,Asia\n";
  await drop(teacher, "#table-report", "people.csv", people);
  await expect(report).toContainText('row 4 has "heavy" in mass');
  await teacher.getByLabel("“NA” is a class").check();
  await teacher.locator("#table-across").selectOption("sex");
  await drop(teacher, "#table-report", "people.csv", people.replace("heavy", "90"));
  await expect(report).toHaveText("4 points in 3 classes.");
  await use.click();
  await expect(phone.locator(".axes .across")).toHaveText("sex = m");
  await room.send({ type: "setRules", mode: "contribute" });
  await expect(phone.locator("#hint-text")).toContainText("add a point of “Europe”");
});

test("regression on a table says in real units what a tap adds, and how far off it is", async ({ server, open }) => {
  const { room, teacher, phone, choose } = await classroom({ server, open }, undefined, "Data");
  const masses = [2700, 3000, 3900, 4800, 5500, 6300];
  await paste(
    teacher,
    `bill,wing,mass\n${masses.map((mass, k) => `${(k * 5) % 7},${(k * k) % 11},${mass}`).join("\n")}`,
  );
  await press(teacher, "Use these points");
  await expect(phone.locator("body")).toHaveAttribute("data-mode", "watch");
  await room.send({ type: "configure", init: "zero", reduction: "sum" });
  await room.send({ type: "setRules", mode: "contribute" });
  // With no weights, the network answers 4,500 everywhere.
  const error = Math.sqrt(masses.reduce((sum, mass) => sum + (mass - 4500) ** 2, 0) / masses.length);
  await expect(phone.getByTestId("correct")).toHaveText(error.toFixed(0));
  await expect(phone.locator("#readouts dt")).toHaveText(["Epoch", "Cost, scaled", "RMS error"]);
  await expect(phone.locator("#hint-text")).toContainText("add a point with mass = 6500.");
  await press(phone, "2500");
  await tap(phone, 0.3, 0.1);
  await expect.poll(async () => (await room.state()).points.length).toBe(7);

  await press(teacher, "More");
  await press(teacher, "Network");
  await choose("Output", "Two classes, sigmoid");
  await expect(phone.locator("#legend span")).toHaveText(["mass below 4500", "mass above 4500"]);
  await server.kill();
  await server.start();
  await room.send({ type: "configure", output: "linear" });
  await expect(teacher.locator("#readouts dt").last()).toHaveText("RMS error");
  await press(teacher, "Files");
  const csv = readFileSync(await download(teacher, "Points as CSV"), "utf8")
    .trim()
    .split("\r\n");
  expect(csv.slice(1).map((row) => Number(row.split(",")[2]))).toEqual([...masses, 2500]);
});

test("points, a scene and a large lesson come back as they were saved", async ({ server, open }) => {
  const { room, teacher, phone } = await classroom({ server, open }, undefined, "Data");
  const lines = Array.from(
    { length: 10 },
    (_, k) => `${331449281 + k * k * 10_000_019},${k % 2 ? "f" : "m"},${kinds[k % 3]}`,
  );
  await paste(teacher, ["people,sex,kind", ...lines].join("\n"));
  await press(teacher, "Use these points");
  await expect(phone.getByTestId("correct")).toHaveText(/ \/ 10$/);
  await room.send({ type: "configure", heldOutShare: 0.2, hidden: [2] });
  await room.send({ type: "focus", view: "bend" });
  await expect(teacher.locator("#bend")).toBeVisible();
  await press(teacher, "More");
  await press(teacher, "Files");
  const saved = async (name) => readFileSync(await download(teacher, name), "utf8");
  const [csv, scene] = [await saved("Points as CSV"), await saved("Save this scene")];
  expect(csv).toContain(",331449281,m,");

  await drop(teacher, "#plot", "points.csv", csv);
  await expect(teacher.locator("#table-report")).toHaveText("10 points in 3 classes. 2 of them are test points.");
  await press(teacher, "Use these points");
  await expect(teacher.locator("#bend")).toBeHidden();
  await press(teacher, "More");
  expect((await saved("Points as CSV")).split("\r\n").sort()).toEqual(csv.split("\r\n").sort());

  await drop(teacher, "#plot", "scene.json", scene);
  await expect(phone.locator("#bend")).toBeVisible();
  await expect(phone.locator("#title")).toHaveText("kind by people and sex (changed)");

  const points = Array.from({ length: 5000 }, (_, k) => [(k % 997) / 1000, (k % 991) / 1000, k % 2]);
  const lesson = { title: "Large", scenes: Array.from({ length: 17 }, () => ({ scene: { data: { points } } })) };
  await drop(teacher, "#plot", "lesson.json", JSON.stringify(lesson));
  await expect(teacher.locator("#lesson-summary")).toContainText("17 scenes");
  await teacher.goto(`${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
  const card = teacher.locator("#lessons .card", { hasText: "Large" });
  await card.locator("summary").click();
  const button = card.getByRole("button", { name: /^Download/ });
  const [file] = await Promise.all([teacher.waitForEvent("download"), button.click()]);
  const body = readFileSync(await file.path());
  expect(body.length).toBeGreaterThan(2 << 20);
  const headers = { Authorization: `Bearer ${room.teacherToken}` };
  expect((await fetch(`${server.url}/api/rooms/${room.code}/lesson`, { method: "PUT", headers, body })).status).toBe(
    200,
  );
});

test("long names are whole, and cover no other label, on a phone, bent and in the picture", async ({
  server,
  open,
}) => {
  const axis = (name) => ({ name: `${name} of the culmen, measured along its ridge (mm)`, centre: 45, scale: 15 });
  const classes = [
    "Adelie Penguin (Pygoscelis adeliae)",
    "Chinstrap penguin (Pygoscelis antarctica)",
    "Gentoo penguin (Pygoscelis papua)",
  ];
  const legend = { x1: axis("Length"), x2: axis("Depth"), y: { name: "Species", centre: 0, scale: 1 }, classes };
  const notes = "3. [One][a]\n4. [Two][a]\n\n[a]: https://example.com/a\\_b?c&amp;d";
  const scene = {
    notes,
    data: {
      legend,
      points: [
        [0, -0.5, 0],
        [-0.5, -0.5, 2],
      ],
    },
    network: { output: "softmax" },
  };
  const { room, teacher, phone } = await classroom({ server, open }, scene, "Files");
  await room.send({ type: "setRules", mode: "contribute" });
  await expect(phone.locator("#tools button")).toHaveText(["Chinstrap", "Adelie", "Gentoo", "Select", "Erase"]);
  await expect(phone.locator("#notes li").last()).toHaveAttribute("value", "4");
  await expect(phone.locator("#notes a").last()).toHaveAttribute("href", "https://example.com/a_b?c&d");
  for (const page of [phone, teacher]) {
    const faults = await page.evaluate(() => {
      const parts = [...document.querySelectorAll(".axes > :not(#legend, [hidden]), #legend span, #tools button")];
      const overlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      const covers = (part) =>
        parts.some((other) => other !== part && overlap(part.getBoundingClientRect(), other.getBoundingClientRect()));
      return parts
        .filter((part) => part.scrollWidth > part.clientWidth || covers(part))
        .map((part) => part.textContent);
    });
    expect(faults).toEqual([]);
  }

  await room.send({ type: "focus", view: "bend" });
  await expect(teacher.locator("#bend")).toBeVisible();
  const { data, width } = PNG.sync.read(readFileSync(await download(teacher, "Plot as PNG")));
  // No point is blue, so that colour at full strength can only be the legend's.
  expect(new Uint32Array(data.buffer, data.byteOffset, width ** 2)).toContain(0xffd06f1f);
});
