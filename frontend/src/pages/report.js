import { showReport } from "../features/report/report.js";
import { request, roomPath } from "../link/api.js";
import { currentKey, useKey } from "../link/sign-in.js";
import { readStaffLink } from "../link/staff.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";

// A console's link names its room's code, and the teacher's list names an item's id, which has hyphens.
const { code, token: given } = readStaffLink("report");
const isItem = code.includes("-");
const token = given ?? (isItem ? currentKey() : undefined);
const path = isItem ? `library/${encodeURIComponent(code)}` : roomPath(code);

if (token && !given) useKey(token);
if (token) void showReport(() => request("GET", `${path}/report`, { token }));
else showDeadEnd(t("report.cannotShow"), t("report.needsTeacher"));
