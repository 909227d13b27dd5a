/**
 * Makes a page's storage throw, as a browser does that blocks it. It is a `beforeLoad` for the `open` fixture.
 * @param {{inFramesOnly?: boolean}} [options]
 */
export function blockStorage(page, { inFramesOnly = false } = {}) {
  return page.addInitScript((sparesWindow) => {
    if (sparesWindow && top === self) return;
    for (const area of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Storage is blocked", "SecurityError");
        },
      });
  }, inFramesOnly);
}
