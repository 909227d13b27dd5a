import { showRecap } from "../features/recap/recap.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { browserStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";

const [code, given] = readFragment();
// A link carries a token only where storage is blocked, and must never replace a seat that this browser has.
if (given && !browserStorage.get(`student.${code}`)) browserStorage.set(`student.${code}`, given);
leaveInFragment(code);

const token = browserStorage.get(`student.${code}`);
if (token) void showRecap(code, token);
else showDeadEnd(t("recap.cannotShow"), t("recap.otherDevice"));
