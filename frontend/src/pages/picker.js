import { loadOffers } from "../features/picker/offers.js";
import { mountPicker } from "../features/picker/picker.js";
import { asRefusal, request } from "../link/api.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { keepTrying } from "../link/retry.js";
import { currentKey, redeem } from "../link/sign-in.js";
import { entryStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { showDeadEnd, showStillTrying } from "../ui/notices.js";

const launch = new URLSearchParams(readFragment().join(".") || entryStorage.get("launch"));
const keepLaunch = () => entryStorage.set("launch", String(launch));
keepLaunch();
leaveInFragment("");

async function open() {
  const ticket = launch.get("ticket");
  const token = ticket ? await redeem(ticket) : currentKey();
  launch.delete("ticket");
  keepLaunch();
  if (!token || !launch.has("request")) return showDeadEnd(t("picker.cannotShow"), t("picker.needsLaunch"));
  mountPicker(await loadOffers(token, launch.get("columns") === "true"), launch.get("multiple") === "true", (choices) =>
    request("POST", "deep-links", { token, body: { request: launch.get("request"), choices } }),
  );
}

keepTrying(open, () => showStillTrying()).catch((error) =>
  showDeadEnd(t("picker.cannotShow"), asRefusal(error).message),
);
