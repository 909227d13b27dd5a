import { linkDialog } from "../features/assignments/link.js";
import { loadResults, mountResults } from "../features/results/results.js";
import { readFragment } from "../link/fragment.js";
import { t } from "../model/text.js";
import { showDeadEnd } from "../ui/notices.js";
import { openWithHostKey } from "../ui/unlock.js";

const [id] = readFragment();

openWithHostKey({
  load: (hostKey) => loadResults(id, hostKey),
  show: (results, hostKey) => mountResults(results, hostKey, linkDialog(hostKey)),
  missing: (reason) => showDeadEnd(t("results.gone"), reason),
});
