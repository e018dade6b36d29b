// Drawing a position and animating a move. The server says where every square lies.

import { button, element, shape } from "./dom.js";

const HOP_MS = 210;
const FADE_MS = 260;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const pieceName = ({ color, king }) => `${color} ${king ? "king" : "man"}`;

function place(node, { x, y }) {
  node.style.setProperty("--x", x);
  node.style.setProperty("--y", y);
}

const placeOf = (node) => ({
  x: Number(node.style.getPropertyValue("--x")),
  y: Number(node.style.getPropertyValue("--y")),
});

const translation = ({ x, y }) => ({ transform: `translate(${x * 100}%, ${y * 100}%)` });

/** A hidden tab runs no animation, so the wait is a timer's. */
function animate(node, frames, duration) {
  if (calm.matches || document.hidden) return Promise.resolve();
  node.animate(frames, { duration, easing: "ease-in-out" });
  return new Promise((resolve) => setTimeout(resolve, duration));
}

export class BoardView {
  position = null;
  /** The colour that plays from the bottom. */
  bottom = null;
  /** By square number: where it is drawn, its name and its button. */
  cells = new Map();
  #pieces = new Map();
  #layout = "";
  #squareLayer = element("div", { class: "layer" });
  #pieceLayer = element("div", { class: "layer pieces", "aria-hidden": "true" });
  #arrowLayer = shape("svg", { class: "layer arrows", "aria-hidden": "true" });

  constructor(root) {
    this.root = root;
    root.append(this.#squareLayer, this.#pieceLayer, this.#arrowLayer);
  }

  /** `motion` holds the hops, if any, that lead from the last position shown to this one. */
  async show(position, motion = null) {
    this.#layOut(position.rules);
    this.showArrows([]);
    if (motion) await this.#travel(motion);
    this.position = position;
    this.#placePieces(Boolean(motion));
    this.#markSquares();
  }

  /** Puts back a piece that was dragged in vain. */
  settle() {
    for (const [square, node] of this.#pieces) place(node, this.cells.get(square));
  }

  /** Holds a piece at a point, which is given in squares from the top left. */
  hold(square, point, lifted) {
    const node = this.#pieces.get(square);
    if (!node) return;
    place(node, point);
    node.classList.toggle("lifted", lifted);
  }

  /** Each arrow has a `path` and a `kind`. */
  showArrows(arrows) {
    this.#arrowLayer.replaceChildren(...arrows.map((arrow) => this.#arrow(arrow)));
  }

  #layOut({ text, size, squares, first_mover }) {
    const layout = `${text} ${this.bottom}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.root.style.setProperty("--size", size);
    this.root.classList.toggle("all-squares", squares.length === size * size);
    this.#arrowLayer.setAttribute("viewBox", `-0.5 -0.5 ${size} ${size}`);
    this.#pieces.clear();
    this.#pieceLayer.replaceChildren();
    this.cells.clear();
    for (const { number, name, file, rank } of squares) {
      const upright = this.bottom === first_mover;
      const [x, y] = upright ? [file, size - 1 - rank] : [size - 1 - file, rank];
      const node = button({ class: "square", "data-square": number, tabindex: -1 }, name);
      node.classList.toggle("odd", (file + rank) % 2 === 1);
      place(node, { x, y });
      this.cells.set(number, { x, y, name, node });
    }
    const inOrder = [...this.cells.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    inOrder.at(-1).node.tabIndex = 0;
    this.#squareLayer.replaceChildren(...inOrder.map(({ node }) => node));
  }

  async #travel({ path, captured }) {
    const node = this.#pieces.get(path[0]);
    if (!node) return;
    for (const { node: square } of this.cells.values()) {
      square.classList.remove("movable", "target", "selected");
    }
    node.classList.add("moving");
    const { x, y } = placeOf(node);
    const end = this.cells.get(path.at(-1));
    const dropped = path.length === 2 && x === end.x && y === end.y;
    for (const [hop, square] of dropped ? [] : path.slice(1).entries()) {
      const frames = [path[hop], square].map((at) => translation(this.cells.get(at)));
      place(node, this.cells.get(square));
      await animate(node, frames, HOP_MS);
      this.#pieces.get(captured[hop])?.classList.add("taken");
    }
    this.#pieces.delete(path[0]);
    this.#pieces.get(path.at(-1))?.remove();
    this.#pieces.set(path.at(-1), node);
    node.classList.remove("moving");
  }

  #placePieces(fade) {
    const before = this.#pieces;
    this.#pieces = new Map();
    for (const piece of this.position.pieces) {
      const node = before.get(piece.square) ?? this.#pieceLayer.appendChild(element("div"));
      const lifted = node.classList.contains("lifted");
      node.className = `piece ${pieceName(piece)}${piece.taken ? " taken" : ""}`;
      node.classList.toggle("lifted", lifted);
      if (!lifted) place(node, this.cells.get(piece.square));
      before.delete(piece.square);
      this.#pieces.set(piece.square, node);
    }
    for (const node of before.values()) {
      node.classList.add("gone");
      if (fade && !calm.matches) setTimeout(() => node.remove(), FADE_MS);
      else node.remove();
    }
  }

  #markSquares() {
    const { pieces, entered, movable, targets, last, must_capture } = this.position;
    const contents = new Map(pieces.map((piece) => [piece.square, piece]));
    this.root.classList.toggle("must-capture", must_capture);
    for (const [square, { name, node }] of this.cells) {
      const marks = {
        movable: movable.includes(square),
        selected: entered.includes(square),
        target: targets.includes(square),
        moved: Boolean(last?.path.includes(square)),
        emptied: Boolean(last?.captured.includes(square)),
      };
      for (const [mark, holds] of Object.entries(marks)) node.classList.toggle(mark, holds);
      const piece = contents.get(square);
      const words = [
        name,
        piece ? pieceName(piece) : "empty",
        piece?.taken && "captured",
        marks.movable && "can move",
        marks.selected && "selected",
        marks.target && "move here",
      ];
      node.ariaLabel = words.filter(Boolean).join(", ");
    }
  }

  #arrow({ path, kind }) {
    const points = path.map((square) => this.cells.get(square));
    const [from, tip] = points.slice(-2);
    const length = Math.hypot(tip.x - from.x, tip.y - from.y);
    const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
    const base = { x: tip.x - dx * 0.36, y: tip.y - dy * 0.36 };
    const wing = (side) => ({ x: base.x + dy * side, y: base.y - dx * side });
    const text = (corners) => corners.map(({ x, y }) => `${x},${y}`).join(" ");
    return shape(
      "g",
      { class: kind },
      shape("polyline", { points: text([...points.slice(0, -1), base]) }),
      shape("polygon", { points: text([tip, wing(0.22), wing(-0.22)]) }),
    );
  }
}
