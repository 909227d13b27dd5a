/** Writes rows so that a spreadsheet opens them as they were meant, as room/spreadsheet does on the server. */

/**
 * Returns rows as CSV, or with tabs as a spreadsheet takes them from the clipboard. No text becomes a formula.
 * @param {(string | number)[][]} rows
 * @param {"," | "\t"} separator
 */
export function sheetOf(rows, separator) {
  const write = (/** @type {string | number} */ cell) => {
    if (typeof cell === "number") return cell;
    const text = /^[ \n]*[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
    // Where Excel splits a file at semicolons, an unquoted one would start a new cell.
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(write).join(separator)}\r\n`).join("");
}
