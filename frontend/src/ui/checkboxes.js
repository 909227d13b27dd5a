/**
 * Returns the values of the ticked boxes in a group.
 * @param {ParentNode} group
 */
export function checkedValues(group) {
  return [...group.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value);
}

/**
 * @param {ParentNode} group
 * @param {string[]} values
 */
export function checkValues(group, values) {
  for (const box of group.querySelectorAll("input")) box.checked = values.includes(box.value);
}
