import { expect, press, test } from "./support/fixtures.js";
import { blockThirdPartyCookies, keepsCookies, Lms, toolFrame } from "./support/lms.js";
import { HOST_KEY } from "./support/server.js";

/** Stands in for a browser that refuses a frame even its partitioned cookies, as many versions of Safari do. */
async function blockPartitionedCookies(page) {
  const session = await page.context().newCDPSession(page);
  session.on("Fetch.requestPaused", async ({ requestId }) => {
    await page.context().clearCookies();
    await session.send("Fetch.continueRequest", { requestId });
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: "*chalknet_probe=*" }] });
}

/** Takes away the frame's own storage too. */
function blockStorage(page) {
  return page.addInitScript(() => {
    if (window === top || !location.pathname.startsWith("/lti/")) return;
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Storage is blocked", "SecurityError");
      },
    });
  });
}

test("a launch needs no third-party cookie", async ({ server, open }) => {
  await using lms = await new Lms().start("canvas");
  await lms.register(server);
  const page = await open("laptop", "about:blank", { beforeLoad: blockThirdPartyCookies });
  const posts = [];
  page.on("request", (request) => request.url().endsWith("/lti/launch") && posts.push(request));
  const launch = (query) => page.goto(lms.coursePage("Instructor 1", { link: 0, ...query }));
  const expectEntered = async (postsNeeded) => {
    await expect(toolFrame(page).getByText("Instructor 1")).toBeVisible();
    expect(posts.splice(0)).toHaveLength(postsNeeded);
  };

  await test.step("a partitioned cookie", async () => {
    await launch();
    await expectEntered(1);
    expect(await keepsCookies(page)).toBe(false);
  });
  await test.step("the frame's own storage", async () => {
    await page.context().clearCookies();
    await blockPartitionedCookies(page);
    await launch({ storage: "off" });
    await expectEntered(2);
  });
  await test.step("the platform's storage", async () => {
    await blockStorage(page);
    await launch();
    await expectEntered(2);
  });
  await test.step("a new window", async () => {
    await launch({ storage: "off" });
    const opened = page.context().waitForEvent("page");
    await toolFrame(page).getByRole("link", { name: "Open in a new window" }).click();
    await expect((await opened).getByText("Instructor 1")).toBeVisible();
  });
  expect((await lms.report()).refusals ?? []).toEqual([]);
});

test("the host registers an LMS by a link, and accepts a deployment that was refused", async ({ server, open }) => {
  await using lms = await new Lms().start("moodle");
  const admin = await open("laptop", `${server.url}/admin`);
  await admin.locator("#unlock input").fill(HOST_KEY);
  await admin.keyboard.press("Enter");
  await admin.getByText("Register an LMS with a link").click();
  await admin.getByLabel("The LMS's address").fill(lms.url);
  await press(admin, "Make a link");
  const link = await admin.getByRole("textbox", { name: "Registration link" }).inputValue();
  const page = await admin.context().newPage();
  await page.goto(lms.registrationPage(link));
  await press(toolFrame(page), "Finish");
  await expect(page.getByText("The tool has closed its registration.")).toBeVisible();

  await page.goto(lms.coursePage("Instructor 1", { link: 0, fault: "wrong-deployment" }));
  await expect(toolFrame(page).getByRole("alert")).toContainText("deployment “another-deployment”");
  await admin.evaluate(() => dispatchEvent(new Event("focus")));
  await press(admin, "Accept the deployment another-deployment");
  await press(admin, "Accept");
  await expect(admin.getByText("2 deployments")).toBeVisible();
  await page.reload();
  await expect(toolFrame(page).getByText("Instructor 1")).toBeVisible();
});
