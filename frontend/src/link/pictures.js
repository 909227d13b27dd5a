/** @type {Map<string, string>} A replay's saved page has no server, so it carries its pictures as data URLs, by name. */
export const carriedPictures = new Map();

/**
 * @param {string} name
 * @param {string} base64
 */
export function carryPicture(name, base64) {
  carriedPictures.set(name, `data:image/${name.endsWith(".jpg") ? "jpeg" : "png"};base64,${base64}`);
}

/**
 * Returns the address of a stored picture, of which the server sends a size that suits the width.
 * @param {string} name
 * @param {number} width In the device's own pixels.
 */
export function pictureAddress(name, width) {
  return carriedPictures.get(name) ?? `api/pictures/${encodeURIComponent(name)}?width=${Math.ceil(width)}`;
}
