import { expect, test } from "./support/fixtures.js";
import { HOST_KEY } from "./support/server.js";

const itemPath = async (server) => `library/${(await server.request("GET", "library", HOST_KEY)).items[0].id}`;

test("a code typed after the address joins, and its student is told when the room is deleted", async ({
  server,
  open,
}) => {
  const room = await server.room("xor");
  const phone = await open("phone", `${server.url}/${room.code.toLowerCase()}`);
  await expect(phone.getByTestId("plot")).toBeVisible();
  await expect.poll(async () => (await room.state()).heads).toBe(1);

  await server.request("DELETE", await itemPath(server), HOST_KEY);
  await expect(phone.getByText("The teacher has deleted this room.")).toBeVisible();
  await server.kill();
  await server.start();
  await phone.reload();
  await expect(phone.getByText("This room is no longer on the server.")).toBeVisible();
});

test("a withdrawn link to a saved page says so on a page that leads home", async ({ server, open }) => {
  const room = await server.room("xor");
  await server.request("PATCH", await itemPath(server), HOST_KEY, { link: "withdraw" });
  const phone = await open("phone", `${room.recordingUrl}/html`);
  await expect(phone.getByRole("alert")).toContainText("may have withdrawn it");
  await phone.getByRole("link", { name: "Go to the home page" }).click();
  await expect(phone).toHaveURL(`${server.url}/`);
});

test("a wrong code is explained though the server's sentences never arrive", async ({ server, open }) => {
  const phone = await open("phone", server.url);
  await phone.route(/assets\/part-/, () => {});
  await phone.locator("#join input").fill("CDFHJK");
  await phone.keyboard.press("Enter");
  await expect(phone.locator("#join .error")).not.toBeEmpty();
});
