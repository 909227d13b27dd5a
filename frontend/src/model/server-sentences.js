/**
 * The bundler replaces this with the sentences that no script or markup names, which are the server's.
 * @type {import("./text.js").Sentences}
 */
export default {};
