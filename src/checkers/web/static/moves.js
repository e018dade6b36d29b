// The list of moves, with comments and variations.

import { button, byId, element } from "./dom.js";

/** With `visit`, each move is a button that leads to its position. */
export function showMoves({ moves, comment = "", current }, visit = null) {
  function move({ id, text, mark, severity }) {
    const attributes = { class: `move ${severity ?? ""}`, "aria-current": id === current };
    const label = text + (mark ?? "");
    return visit
      ? button({ ...attributes, click: () => visit(id) }, label)
      : element("span", attributes, label);
  }

  const note = (text) => text && element("span", { class: "comment" }, text);

  const number = (item) =>
    element("span", { class: "number" }, `${item.number}${item.first ? "." : "…"}`);

  const variation = (line) =>
    element(
      "span",
      { class: "variation" },
      ...line.flatMap((item, index) => [
        note(item.starting_comment),
        element("span", { class: "ply" }, (item.first || index === 0) && number(item), move(item)),
        note(item.comment),
        ...item.variations.map(variation),
      ]),
    );

  const rows = [];
  const addNotes = (...notes) => {
    if (notes.some(Boolean)) rows.push(element("div", { class: "notes" }, ...notes));
  };
  addNotes(note(comment));
  for (const item of moves) {
    addNotes(note(item.starting_comment));
    if (item.first || rows.at(-1)?.childElementCount !== 2 || rows.at(-1).className !== "row") {
      const gap = !item.first && element("span", { class: "gap" }, "…");
      rows.push(element("div", { class: "row" }, number({ ...item, first: true }), gap));
    }
    rows.at(-1).append(move(item));
    addNotes(note(item.comment), ...(item.variations ?? []).map(variation));
  }

  const list = byId("moves");
  const scrolled = list.scrollTop;
  list.replaceChildren(...rows);
  list.scrollTop = scrolled;
  keepInSight(list, list.querySelector('[aria-current="true"]'));
}

/** `scrollIntoView` would also move the page, and take the board out of sight on a phone. */
function keepInSight(list, node) {
  const top = node?.offsetTop ?? 0;
  const bottom = top + (node?.offsetHeight ?? 0);
  if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 3;
  }
}
