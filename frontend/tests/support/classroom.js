import { expect, press, readouts } from "./fixtures.js";

/** Opens a console with a tab of settings showing, and a student's phone. */
export async function classroom({ server, open }, scene, tab, options) {
  const room = await server.room(scene);
  const [teacher, phone] = [await open("laptop", room.teacherUrl, options), await open("phone", room.joinUrl, options)];
  await press(teacher, "More");
  await press(teacher, tab);
  const drawer = teacher.locator("#more");
  const agree = async () => {
    const { seq } = await room.state();
    for (const page of [teacher, phone])
      await expect.poll(() => page.locator("body").getAttribute("data-seq").then(Number)).toBeGreaterThanOrEqual(seq);
    expect(await readouts(phone)).toEqual(await readouts(teacher));
  };
  /** Does something on the console, and waits until the room and both screens have it. */
  const act = async (action) => {
    const { seq } = await room.state();
    await action();
    await expect.poll(async () => (await room.state()).seq).toBeGreaterThan(seq);
    await agree();
  };
  const choose = (label, option) =>
    act(() => drawer.getByLabel(label, { exact: true }).selectOption({ label: option }));
  const enter = (label, text) => {
    const field = drawer.getByLabel(new RegExp(`^${label}`));
    return act(() => field.fill(text).then(() => field.blur()));
  };
  const tick = (label) => act(() => drawer.getByLabel(label, { exact: true }).click());
  await expect(teacher.locator("#heads")).toHaveText("1 student");
  return { room, teacher, phone, drawer, act, choose, enter, tick };
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

export const paste = (page, text) =>
  page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", content);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
