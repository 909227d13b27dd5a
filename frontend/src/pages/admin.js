import { showPlatforms } from "../features/platforms/platforms.js";
import { loadTeachers, showTeachers } from "../features/teachers/list.js";
import { Refused } from "../link/api.js";
import { whoHolds } from "../link/sign-in.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";
import { openWithHostKey } from "../ui/unlock.js";

openWithHostKey({
  isForHost: true,
  async load(hostKey) {
    const me = await whoHolds(hostKey);
    if (!me.host) throw new Refused({ code: "forbidden", message: t("admin.notHost") });
    return loadTeachers(hostKey);
  },
  show(staff, hostKey) {
    showPlatforms(hostKey);
    showTeachers(staff, hostKey);
  },
  missing: (reason) => showDeadEnd(t("admin.title"), reason),
});
