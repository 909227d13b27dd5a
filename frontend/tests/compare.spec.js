import { expect, press, test } from "./support/fixtures.js";

test("runs are pinned and compared, and a student finds their own dot among the results", async ({ server, open }) => {
  const room = await server.room("xor");
  const [teacher, phone] = await Promise.all([open("laptop", room.teacherUrl), open("phone", room.joinUrl)]);
  const train = async (settings) => {
    for (const command of [{ type: "configure", ...settings }, { type: "reset" }, { type: "train", epochs: 5 }])
      await room.send(command);
    await expect.poll(async () => (await room.state()).epoch).toBe(5);
  };
  await train({ rate: 0.5 });
  await teacher.getByRole("button", { name: "Pin", exact: true }).dblclick();
  await expect(teacher.locator("#toast")).toContainText("Pinned as A");
  await train({ optimizer: "momentum" });
  await expect(phone.locator("#curve .run-line")).toHaveCount(1);

  await room.send({ type: "focus", view: "compare" });
  const titles = phone.locator("#compare li:visible .run-title");
  await expect(titles).toHaveText(["Gradient descent", "Momentum"]);
  await teacher.getByLabel("Label (optional)").fill("<b>Faster</b>");
  await teacher.keyboard.press("Enter");
  await expect(titles).toHaveText(["Gradient descent", "<b>Faster</b>"]);
  await teacher.getByRole("button", { name: "Unpin run A" }).dblclick();
  await expect(titles).toHaveText(["<b>Faster</b>"]);
  await teacher.keyboard.press("Control+z");
  await expect(titles).toHaveCount(2);

  await room.send({ type: "setRules", mode: "explore" });
  await teacher.locator("#wall").getByLabel("Plot against").selectOption("Learning rate η");
  await press(phone, "Train");
  await press(teacher, "Show the distribution");
  await expect(phone.locator("#experiment .own-name")).toHaveText("You");
  await expect(phone.locator("#experiment").getByRole("img")).toHaveAccessibleName(/Yours: η = 0.5, Final cost 0\.\d/);
});
