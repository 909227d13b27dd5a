/** Reads the board, the diagram and the readouts off a screen, as text. */

/** Runs in the page, once it has drawn an update. */
async function readWhenDrawn(seq) {
  const frame = () => new Promise(requestAnimationFrame);
  while (!(Number(document.body.dataset.seq) >= seq && document.body.dataset.board)) await frame();
  // The plot's label follows the board by a frame, and so does whatever has had to be measured.
  await frame();
  await frame();

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  // This turns subscripts and superscripts into plain characters.
  const text = (element) => element?.textContent.normalize("NFKC").trim() ?? "";
  const textAt = (selector, within = document) => text(within.querySelector(selector));
  const rowsOf = (table) =>
    all("tr", table)
      .slice(1)
      .map((row) => [...row.children].map(text));

  function tokens(node) {
    const [parts, [first, second, third]] = [[...node.children], [...node.children]];
    switch (node.localName) {
      case "mfrac":
        if (text(first).startsWith("∂")) return [`${text(first)}/${text(second)}`];
        return ["(", "(", ...tokens(first), ")", "/", "(", ...tokens(second), ")", ")"];
      case "msub":
        return [text(node)];
      case "msup":
      case "msubsup": {
        const [base, above] = third ? [[text(first) + text(second)], text(third)] : [tokens(first), text(second)];
        return above.startsWith("(") ? [base[0] + above] : [...base, "^", above];
      }
      case "munder":
        return tokens(first);
      case "mn":
        return text(node)
          .split(/([()])| /)
          .filter(Boolean);
      default:
        return parts.length > 0 ? parts.flatMap(tokens) : [text(node)].filter(Boolean);
    }
  }

  const weights = [];
  for (const part of all("#diagram :is(.term, [data-weight]:has(> title))")) {
    const pair = part.matches(".term") ? [textAt(".name", part), textAt(".value", part)] : text(part).split(" = ");
    weights[part.dataset.weight] = pair;
  }
  const beside = document.querySelector("#beside:not([hidden])") ?? document.createElement("div");
  return {
    title: textAt("#board-title"),
    place: textAt("#page-count"),
    status: textAt("#errors"),
    caption: textAt("#caption"),
    equations: all("#work .equation").map((equation) => ({
      sides: tokens(equation).join(" ").split(" = "),
      label: textAt("munder > mtext", equation),
    })),
    listedValues: all("#work .value-list li").map((entry) => [textAt("i", entry), textAt("span", entry)]),
    matrixEquation: all("#work :is(.tables .sign, .matrix)").map((part) =>
      part.matches(".sign")
        ? text(part)
        : { label: textAt("figcaption", part), cells: all("tr:has(td)", part).map((row) => all("td", row).map(text)) },
    ),
    truth: all("#work .truth").flatMap(rowsOf),
    tiles: all("#work .tile figcaption").map(text),
    weights,
    values: all("#diagram [data-value-of]").map((label) => [label.dataset.valueOf, text(label)]),
    saturated: all("#diagram [data-saturated]").map((node) => node.dataset.node),
    curves: all(".activations > g", beside).map((tile) => [textAt(".name", tile), textAt(".slope", tile)]),
    table: all("table", beside).flatMap(rowsOf),
    gradientLabels: all(".gradient-plot text:not(.quiet)", beside).map(text),
    pointLabel: textAt("#picked"),
    readouts: {
      epoch: `${textAt("[data-testid=epoch]")} ${textAt("#batches-done")}`.trim(),
      cost: textAt("[data-testid=cost]"),
      correct: textAt("[data-testid=correct]"),
    },
  };
}

export const readScreen = (page, seq) => page.evaluate(readWhenDrawn, seq);
