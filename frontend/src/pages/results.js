import { linkDialog } from "../features/assignments/link.js";
import { loadResults, mountResults } from "../features/results/results.js";
import { showScores } from "../features/scores/scores.js";
import { asRefusal } from "../link/api.js";
import { leaveInFragment, readFragment } from "../link/fragment.js";
import { keepTrying } from "../link/retry.js";
import { redeem } from "../link/sign-in.js";
import { t } from "../model/text.js";
import { find } from "../ui/dom.js";
import { openPagesInNewWindows } from "../ui/new-windows.js";
import { showDeadEnd, showStillTrying } from "../ui/notices.js";
import { openWithHostKey } from "../ui/unlock.js";

// An instructor's launch from an LMS ends the link with a ticket.
const [linked, ticket] = readFragment().join(".").split("~");
const [id] = linked.split(".");

function open() {
  openPagesInNewWindows();
  openWithHostKey({
    load: (hostKey) => loadResults(id, hostKey),
    show(results, hostKey) {
      mountResults(results, hostKey, linkDialog(hostKey));
      showScores(find("#assignment-scores"), { assignment: results.assignment.id }, hostKey);
    },
    missing: (reason) => showDeadEnd(t("results.gone"), reason),
  });
}

if (ticket) {
  leaveInFragment(id);
  keepTrying(() => redeem(ticket), showStillTrying).then(open, (error) =>
    showDeadEnd(t("assign.results"), asRefusal(error).message),
  );
} else open();
