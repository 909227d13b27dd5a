/** @import {EditingApp} from "../../ui/app.js" */

/**
 * Makes the point that the teacher selects P, the one that every screen follows.
 * @param {EditingApp} app
 */
export function mount({ screen, editor, send }) {
  editor.onSelect = (point) => {
    const { trace, focus, class: rules } = screen.state ?? {};
    const id = point?.id ?? 0;
    // P must be a point that the server knows, and in a walk one that the epoch had.
    if (id >= 0 && id <= (trace?.lastId ?? id) && id !== (focus?.point ?? 0) && !rules?.ended)
      void send({ type: "focus", point: id });
  };
}
