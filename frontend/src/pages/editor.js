import { assigner } from "../features/assignments/form.js";
import { mountEditor, openDraft } from "../features/editor/editor.js";
import { loadCourses } from "../link/courses.js";
import { readFragment } from "../link/fragment.js";
import { t } from "../model/text.js";
import { onClick } from "../ui/dom.js";
import { showDeadEnd, toast } from "../ui/notices.js";
import { openWithHostKey } from "../ui/unlock.js";

const id = readFragment().join(".");
const missing = () => showDeadEnd(t("edit.noLesson"), t("edit.noLessonWhy"));

/** @type {typeof mountEditor} */
function show(draft, hostKey) {
  mountEditor(draft, hostKey);
  const { assign } = assigner(hostKey);
  onClick("#assign", async () => {
    // If the courses do not arrive, the assignment can be put in one afterwards.
    await Promise.all([draft.save(), loadCourses(hostKey).catch(() => {})]);
    if (draft.failure) toast(draft.failure.message);
    else assign({ id: draft.saved.id, title: draft.lesson.title ?? "" });
  });
}

if (id) openWithHostKey({ load: (hostKey) => openDraft(id, hostKey), show, missing });
else missing();
