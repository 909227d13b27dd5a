import { showCourse } from "../features/courses/student-page.js";
import { readFragment } from "../link/fragment.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";

// A link that has been through a message may have gained a bracket or a full stop.
const id = readFragment()[0]
  .match(/^[\w-]+/)?.[0]
  .toLowerCase();
if (id) showCourse(id);
else showDeadEnd(t("course.gone"), t("entrance.incomplete"));
