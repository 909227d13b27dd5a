import { expect, press, test } from "./support/fixtures.js";
import { TWO_VALLEYS } from "./support/tour.js";

/** Names the colour of the balls' canvas at a place on the surface. */
function colourAt(page, x, y) {
  return page.locator(".balls canvas + canvas").evaluate(
    (canvas, [across, down]) => {
      const [red, green, , opacity] = canvas
        .getContext("2d")
        .getImageData(across * canvas.width, down * canvas.height, 1, 1).data;
      return opacity < 200 ? "none" : Math.abs(red - green) < 40 ? "ink" : red > green ? "magenta" : "green";
    },
    [(x + 3) / 6, (3 - y) / 6],
  );
}

test("a student drops a ball, and sees it roll into its valley", async ({ server, open }) => {
  const room = await server.room(TWO_VALLEYS);
  const teacher = await open("laptop", room.teacherUrl, { reducedMotion: "reduce" });
  const phone = await open("phone", room.joinUrl);
  await teacher.getByLabel("What students contribute").selectOption("Balls");

  const [surface, words] = [phone.locator(".balls"), phone.locator(".balls-caption")];
  await expect(surface).toBeVisible();
  const { width, height } = await surface.boundingBox();
  await surface.tap({ position: { x: width / 6, y: height / 2 } });
  await expect.poll(() => colourAt(teacher, -2, 0)).toBe("ink");
  await surface.focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "Enter"]) await phone.keyboard.press(key);
  await expect.poll(() => colourAt(teacher, 0.6, 0.3)).toBe("ink");
  await phone.reload();
  await expect(words).toContainText(/= 0\.60, .* = 0\.30/);

  await room.send({ type: "dropBall", x: -2, y: -2.5 });
  await room.send({ type: "train", epochs: 4 });
  await expect(teacher.locator(".balls-caption li b")).toHaveText(["1 in valley A", "1 in valley B"]);
  await expect(words).toContainText(/Your ball is in valley B, but not at the bottom\. Its cost is 0\.\d+/);
  expect(await colourAt(phone, -2, -2.5)).toBe("none");

  await press(teacher, "Reset");
  await expect.poll(() => colourAt(phone, -2, -2.5)).toBe("ink");
  await press(teacher, "Clear the balls");
  await expect(words).toContainText("0 balls");
});
