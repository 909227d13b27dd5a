import { showRecap } from "../features/recap/recap.js";
import { asRefusal } from "../link/api.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { latestPass, pass } from "../link/learner.js";
import { takeSeat } from "../link/seat.js";
import { browserStorage } from "../link/storage.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";

const [code, given] = readFragment();
// A link carries a token only where storage is blocked, and must never replace a seat that this browser has.
if (given && !browserStorage.get(`student.${code}`)) browserStorage.set(`student.${code}`, given);
leaveInFragment(code);

const token = browserStorage.get(`student.${code}`);
if (token && !pass) void showRecap(code, token);
else if (latestPass())
  takeSeat(code).then(
    (seat) => showRecap(code, seat.token),
    (error) => showDeadEnd(t("recap.cannotShow"), asRefusal(error).message),
  );
else showDeadEnd(t("recap.cannotShow"), t("recap.otherDevice"));
