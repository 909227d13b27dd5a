import { expect } from "@playwright/test";
import { VIEWS } from "../../src/pages/views.js";
import { HOMEWORK, VERSION_1_LESSON } from "./lessons.js";
import { HOST_KEY } from "./server.js";

/** What the tour types, and so may see again, and the names of other products. */
export const TYPED = ["length", "width", "kind", "Hello", "Smile", "Guess", "Because", "talk.pptx", "PowerPoint"];

const LESSON = {
  version: 2,
  title: "Hello",
  scenes: [
    { slide: "# Hello\n\n$$\\frac{1}{2}$$", speaker: "Smile" },
    { slide: "Hello", question: { kind: "number", text: "Guess", value: 2, seconds: 600, explanation: "Because" } },
    {
      slide: "Hello",
      scene: { data: { generate: { shape: "xor" } } },
      question: { kind: "spot", target: "boundary" },
      epochs: 5,
    },
  ],
};

export const TWO_VALLEYS = {
  data: { generate: { shape: "line", count: 20 } },
  network: { features: ["x1"], hidden: [1], output: "linear", bias: false },
  training: { rate: 0.3 },
  show: { surface: { weights: [0, 1], x: [-3, 3], y: [-3, 3] } },
};

const SCREENING = {
  data: { generate: { shape: "rare" }, heldOutShare: 0.5 },
  network: { hidden: [] },
  show: { view: "evaluation" },
};

const asWritten = (text) => text;
const pressIn = (say) => (page, name) => page.getByRole("button", { name: say(name), exact: true }).click();

/**
 * Each leg takes a few devices through part of the product, and calls stop(name, ...pages) at every
 * screen. Between them they show every page, drawer, dialog and state. `say` translates the words that a leg looks for.
 */
export const LEGS = {
  async home({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const phone = await open("phone", server.url);
    await phone.route("**/api/sign-on", (route) => route.fulfill({ json: { url: "sso/login" } }));
    await phone.reload();
    await phone.getByLabel(say("Join with a room code")).fill("CDFHJK");
    await press(phone, "Join");
    await phone.getByText(say("No room has that code")).waitFor();
    await phone.getByText(say("I have a key instead")).click();
    await stop("wrong code", phone);
    const laptop = await open("laptop", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
    await laptop.locator("#lessons li").first().waitFor();
    await stop("first visit", laptop);
    await server.room("xor");
    const lesson = await server.request("POST", "lessons", HOST_KEY, LESSON);
    await server.request("PUT", `lessons/${lesson.id}/shared`, HOST_KEY);
    await laptop.reload();
    await phone.getByLabel(say("Host key")).fill(HOST_KEY);
    await press(phone, "Unlock");
    for (const page of [laptop, phone]) await page.locator("#library li").waitFor();
    await stop("list", laptop, phone);
    await phone.locator("#to-admin").click();
    await phone.getByLabel(say("Name of a teacher")).fill(say("Lecturer"));
    await press(phone, "Invite");
    const invitation = await phone.locator("#secrets code").first().textContent();
    await press(phone, "Done");
    await laptop.goto(invitation);
    await laptop.locator("#invitation").waitFor();
    await stop("teachers and an invitation", phone, laptop);
    await phone.goto(`${server.url}/picker#request=none&multiple=true&columns=true`);
    await press(phone, "Add");
    await stop("picker", phone);
    for (const path of ["console", "projector", "lab", "replay#none", "join#CDFHJK"]) {
      await phone.goto(`${server.url}/${path}`);
      await phone.locator("[data-dead-end]").waitFor();
      await stop(`no ${path.split("#")[0]}`, phone);
    }
    await phone.goto(`${server.url}/admin`);
    await phone.locator("#platform-by-link summary").click();
    await phone.locator("#platform-by-hand summary").click();
    await phone.locator("#add-platform").click();
    await stop("registering an LMS", phone);
  },

  async course({ server, open, stop, say = asWritten }) {
    const { id, url } = await server.request("POST", "courses", HOST_KEY, { title: "Hello" });
    await server.request("POST", "assignments", HOST_KEY, { practice: true, course: id });
    const room = await server.request("POST", "rooms", HOST_KEY, { course: id, hidden: true });
    await server.request("POST", `rooms/${room.code}/code`, room.teacherToken);
    const [{ id: item }] = (await server.request("GET", "library", HOST_KEY)).items;
    await server.request("PATCH", `library/${item}`, HOST_KEY, { hidden: false });
    const phone = await open("phone", url);
    await phone.locator("#code-form").waitFor();
    await stop("course's link", phone);
    await server.request("POST", `rooms/${room.code}/commands`, room.teacherToken, { id: "end", type: "end" });
    await phone.goto(`${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
    await phone.locator("#course-tabs").getByText("Hello").click();
    await phone.locator("#library summary").click();
    await stop("course's panel", phone);
    await pressIn(say)(phone, "Start a class");
    await phone.locator("#course-choice").waitFor();
    await stop("which course", phone);
  },

  async class({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const { room, teacher, phone, all, send } = await meet({ server, open, say }, undefined);
    await stop("lobby", ...all);
    await send({ type: "load", scene: "xor" });
    await send({ type: "setRules", mode: "contribute" });
    await press(teacher, "Train");
    await expect(phone.getByTestId("epoch")).toHaveText("200");
    await stop("trained", ...all);
    await send({ type: "ask", kind: "score" });
    await phone.locator("#options button").first().click();
    await expect(teacher.locator("#options")).toContainText("100%");
    await send({ type: "voice", voice: "on", recorder: "tour" });
    await stop("question", ...all);
    await send({ type: "voice", voice: "off", recorder: "tour" });
    await send({ type: "dismiss" });
    await press(teacher, "Record");
    await teacher.locator("#voice-notice").waitFor();
    await teacher.locator("#rate").fill("5000");
    await teacher.keyboard.press("Enter");
    await expect(teacher.locator("#toast")).not.toBeEmpty();
    await stop("refusal", teacher);
    await press(teacher, "Dismiss");
    await send({
      type: "load",
      scene: { data: { generate: { shape: "spiral", count: 1500 } }, network: { hidden: [8, 6] } },
    });
    await stop("1,500 points", ...all);
    await send({ type: "end" });
    await phone.getByRole("link", { name: say("Watch the replay") }).waitFor();
    await stop("ended", ...all);

    const viewer = await open("laptop", room.replayUrl);
    await phone.goto(room.replayUrl);
    for (const page of [viewer, phone]) await page.getByRole("slider", { name: say("Position") }).press("5");
    await stop("replay", viewer, phone);
    await phone.getByText(say("More"), { exact: true }).click();
    await viewer.keyboard.press("?");
    await stop("replay's menu and keys", viewer, phone);
    await viewer.keyboard.press("Escape");
    await press(viewer, "Try it from here");
    await press(viewer, "Keep");
    await stop("fork", viewer);
  },

  async board({ server, open, stop, say = asWritten }) {
    const { all, send } = await meet({ server, open, say }, "xor");
    await send({ type: "step" });
    await stop("step", ...all);
    await send({ type: "turn", by: 9 });
    await stop("step, later", ...all);
    await send({ type: "endWalk" });
    // Each entry of the View menu is visited, so a new view is toured with no change here.
    const visit = async (views) => {
      for (const { id } of views) {
        await send({ type: "focus", view: id });
        await stop(id, ...all);
      }
    };
    const inMenu = VIEWS.filter(({ id, menu }) => menu && id !== "network");
    const isOfMatrices = ({ id, menu }) => id === "matrices" || menu.closesTo === "matrices";
    await visit(inMenu.filter((view) => !isOfMatrices(view)));
    await send({ type: "load", scene: "xor-matrices" });
    await send({ type: "step" });
    await visit(inMenu.filter(isOfMatrices));
  },

  async analyses({ server, open, stop, say = asWritten }) {
    const { room, teacher, phone, all, send } = await meet({ server, open, say }, TWO_VALLEYS);
    const train = async (epochs) => {
      await send({ type: "train", epochs });
      await expect.poll(async () => (await room.state()).running).toBe(false);
    };
    await stop("curve", teacher, phone);
    await train(5);
    await send({ type: "pinRun" });
    await send({ type: "configure", optimizer: "momentum" });
    await train(5);
    await send({ type: "focus", view: "compare" });
    await stop("pinned runs", teacher, phone);

    await send({ type: "setRules", mode: "contribute", task: "balls" });
    await phone.locator(".balls").tap();
    await send({ type: "dropBall", x: -2, y: 1 });
    await send({ type: "train", epochs: 4 });
    await expect(phone.locator(".balls-caption")).toContainText(say("After 4 epochs"));
    await stop("balls", teacher, phone);

    await send({ type: "load", scene: SCREENING });
    await send({ type: "configure", threshold: 1 });
    await send({ type: "setRules", mode: "explore", controls: ["train", "reset", "rate", "threshold"] });
    await send({ type: "show", spread: true, against: "rate" });
    await pressIn(say)(phone, "Train");
    await phone.locator("#experiment .own-name").first().waitFor();
    await stop("experiment", ...all);
  },

  async drawers({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const room = await server.room(undefined, VERSION_1_LESSON);
    const consoles = [await open("laptop", room.teacherUrl), await open("phone", room.teacherUrl)];
    const [teacher] = consoles;
    await room.send({ type: "goToScene", scene: 4 });
    await expect(teacher.locator("#lesson-place")).toContainText("4");
    for (const page of consoles) await press(page, "Workbench");
    await stop("lesson", ...consoles);
    for (const name of ["Ask", "Screen", "Class", "Lesson", "More", "Network", "Training", "Data", "Files"]) {
      for (const page of consoles) {
        if (["Screen", "Class", "Lesson", "More"].includes(name)) await page.keyboard.press("Escape");
        await press(page, name);
      }
      await stop(name, ...consoles);
    }
    await teacher.locator("#open-table").setInputFiles({
      name: "flowers.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("length,width,kind\n1,2,a\n2,1,b\n3,3,a\n"),
    });
    const dialogs = {
      table: async () => {},
      "by hand": () => press(teacher, "Run").then(() => press(teacher, "Set a weight by hand")),
      assistant: () => press(teacher, "Class").then(() => press(teacher, "Link for an assistant")),
      students: () => press(teacher, "Students"),
      confirm: () => press(teacher, "End the class"),
      "earlier scenes": async () => {
        await room.send({ type: "addPoint", x1: 0, x2: 0, y: 1 });
        await room.send({ type: "load", scene: "circle" });
        await teacher.locator("#scene").selectOption({ label: say("Delete earlier scenes…") });
      },
      keys: () => teacher.keyboard.press("?"),
    };
    for (const [name, show] of Object.entries(dialogs)) {
      await show();
      await teacher.getByRole("dialog").waitFor();
      await stop(name, teacher);
      await teacher.keyboard.press("Escape");
    }
  },

  async lecture({ server, open, stop, say = asWritten }) {
    const { room, teacher, phone, all, send } = await meet({ server, open, say }, undefined, LESSON);
    const next = async (presses) => {
      for (let k = 0; k < presses; k++) await send({ type: "next" });
    };
    await next(1);
    await send({ type: "draw", on: "slide", points: [100, 100, 900, 900] });
    await phone.locator("#lost").click();
    await teacher.locator("#lost-count").waitFor();
    await stop("slide", ...all);
    await next(2);
    await phone.getByLabel(say("Your number")).fill("3");
    await phone.keyboard.press("Enter");
    await send({ type: "show", blank: true });
    await stop("number", teacher, phone);
    await send({ type: "show", blank: false });
    await next(2);
    await stop("histogram", all[1], phone);
    await next(2);
    await phone.locator("#question-state").getByText(say("Tap a spot on the plot")).waitFor();
    await phone.getByTestId("plot").tap();
    await expect.poll(async () => (await room.state()).question.voters).toBe(1);
    await next(2);
    await phone.locator("#cloud circle").first().waitFor();
    await stop("cloud", all[1], phone);
    await send({ type: "end" });
    await phone.getByRole("link", { name: say("My recap") }).click();
    await teacher.goto(room.teacherUrl.replace("/console#", "/report#"));
    await teacher.getByText(say("Scene by scene")).click();
    await phone.locator(".reviewed").first().waitFor();
    await stop("report and recap", teacher, phone);
  },

  async replayEditor({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const room = await server.room("xor");
    await room.send({ type: "load", scene: "circle" });
    const { items } = await server.request("GET", "library", HOST_KEY);
    const page = await open("phone", `${server.url}/edit-replay#${items.find(({ code }) => code === room.code).id}`);
    await page.getByLabel(say("Host key")).fill(HOST_KEY);
    await press(page, "Open");
    await press(page, "Sound, captions");
    await page.getByRole("dialog").waitFor();
    await stop("sound and captions", page);
    await page.keyboard.press("Escape");
    await page.locator("#cut-from").fill("0");
    await page.locator("#cut-to").fill("9:00");
    await stop("cut", page);
  },

  async editor({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const { id } = await server.request("POST", "lessons", HOST_KEY, LESSON);
    const pages = [
      await open("laptop", `${server.url}/editor#${id}`),
      await open("phone", `${server.url}/editor#${id}`),
    ];
    for (const page of pages) await page.getByLabel(say("Host key")).fill(HOST_KEY);
    await stop("editor's key", pages[1]);
    for (const page of pages) {
      await press(page, "Open");
      await page
        .locator("#scene-list > li > button")
        .nth(page === pages[0] ? 2 : 1)
        .click();
    }
    await stop("editor", ...pages);
    await pages[0].locator("#choose-pdf").setInputFiles({ name: "talk.pptx", mimeType: "", buffer: Buffer.from("PK") });
    await expect(pages[0].locator("#upload-dialog .error")).toContainText("talk.pptx");
    await stop("refused file", pages[0]);
  },

  async homework({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const { id } = await server.request("POST", "assignments", HOST_KEY, { lesson: HOMEWORK });
    const phone = await open("phone", `${server.url}/homework#${id}`);
    const next = async (place) => {
      await phone.locator("#forward").click();
      await expect(phone.locator("#place")).toContainText(place);
    };
    await phone.locator("#entrance").waitFor();
    await stop("entrance", phone);
    await press(phone, "Start");
    await next("2 /");
    await next("2 /");
    await phone.locator("#options button").first().click();
    await press(phone, "Confirm");
    await phone.locator("#explanation").waitFor();
    await stop("wrong answer", phone);
    await next("3 /");
    await stop("goal", phone);
    await phone.locator("#open-contents").click();
    await stop("scenes", phone);
    await press(phone, "Your personal link");
    await phone.locator("#personal-link .qr").waitFor();
    await stop("personal link", phone);
  },

  async results({ server, open, stop, say = asWritten }) {
    const press = pressIn(say);
    const asked = { title: "Hello", panels: [], question: LESSON.scenes[1].question };
    const lesson = { ...LESSON, scenes: [asked, { title: "Smile", scene: "xor", goal: { share: 1 } }] };
    const { id } = await server.request("POST", "assignments", HOST_KEY, { lesson });
    const { code, token } = await server.request("POST", `assignments/${id}/join`);
    await server.request("POST", `rooms/${code}/commands`, token, { type: "vote", id: "1", question: 1, value: 9 });
    const phone = await open("phone", `${server.url}/#key=${encodeURIComponent(HOST_KEY)}`);
    await press(phone, "New practice link");
    await stop("new link", phone);
    await press(phone, "Make the link");
    await phone.locator("#assignment-link path[d^=M]").waitFor();
    const practice = await phone.getByTestId("assignment-url").textContent();
    await stop("its QR code", phone);
    // A real failure takes a launch and an outage, which scores.spec.js has.
    const failures = [{ scores: 2, reason: { key: "scores.unreachable", message: "" } }];
    const counts = { sent: 1, waiting: 2, refused: 0 };
    const scores = { ...counts, lms: true, takesScores: true, work: [{ ...counts, columns: 2, failures }] };
    await phone.route("**/scores", (route) => route.fulfill({ json: scores }));
    await phone.goto(`${server.url}/results#${id}`);
    await phone.getByTestId("scores").waitFor();
    await phone.locator("#grid [data-mark=wrong]").waitFor();
    await stop("results", phone);
    await press(phone, "Check codes");
    await phone.locator("#codes textarea").fill("Hello");
    await phone.locator("#codes td").first().waitFor();
    await stop("codes", phone);
    await phone.goto(`${server.url}/practice${new URL(practice).hash}`);
    await press(phone, "Start");
    await press(phone, "Share");
    await phone.locator("#share-dialog").waitFor();
    await stop("practice", phone);
  },

  async explore({ server, open, stop, say = asWritten }) {
    const { room, teacher, phone, all, send } = await meet({ server, open, say }, "xor-two-neurons");
    await server.request("PUT", `rooms/${room.code}/rehearsal`, room.teacherToken, { students: 11 });
    await expect(teacher.locator("#heads")).toHaveText(say("12 students"));
    await send({ type: "copyLab", epochs: 20 });
    await expect(teacher.locator("#tiles button")).toHaveCount(12);
    await stop("own labs", teacher, phone, await open("phone", room.teacherUrl).then(atWall));
    await send({ type: "show", spread: true });
    await stop("spread", all[1]);
    await send({ type: "showLab" });
    await stop("a student's lab", all[1]);
    await send({ type: "setRules", mode: "contribute" });
    await server.kill();
    for (const page of all) await expect(page.locator("#banner")).toContainText(say("Reconnecting"));
    await stop("offline", ...all);
  },
};

async function atWall(page) {
  await page.locator("#tiles button").first().waitFor();
  return page;
}

async function meet({ server, open, say }, scene, lesson) {
  const room = await server.room(scene, lesson);
  const all = await Promise.all([
    open("laptop", room.teacherUrl),
    open("projector", room.projectorUrl),
    open("phone", room.joinUrl),
  ]);
  for (const page of all) await expect(page.locator("#heads")).toHaveText(say("1 student"));
  const send = async (command) => {
    const { seq } = await room.send(command);
    for (const page of all) await page.waitForFunction((wanted) => document.body.dataset.seq >= wanted, seq);
  };
  return { room, teacher: all[0], phone: all[2], all, send };
}
