// Turning clicks, drags, touches and keys on the board into chosen squares.

const DRAG_DISTANCE = 0.15; // in squares; anything shorter is a click
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const squareOf = (node) => Number(node?.closest(".square")?.dataset.square) || null;

/** `listener` gets `choose(square)` for a click, and `drop(from, to)` at the end of a drag. */
export function watchBoard(board, listener) {
  watchPointer(board, listener);
  board.root.addEventListener("keydown", (event) => moveFocus(board, event));
  board.root.addEventListener("click", (event) => {
    // A pointer has been served already; this is Enter, the space bar or a screen reader.
    const square = squareOf(event.target);
    if (square && !event.pointerType && event.detail === 0) listener.choose(square);
  });
  // The arrow keys step through the game unless the keyboard has brought the focus here.
  board.root.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement?.blur();
  });
}

function watchPointer(board, listener) {
  const { root } = board;
  let press = null;

  function pointAt({ clientX, clientY }) {
    const box = root.querySelector(".layer").getBoundingClientRect();
    const side = box.width / board.position.rules.size;
    return { x: (clientX - box.left) / side - 0.5, y: (clientY - box.top) / side - 0.5 };
  }

  function squareAt({ x, y }) {
    const under = ([, cell]) => cell.x === Math.round(x) && cell.y === Math.round(y);
    return [...board.cells].find(under)?.[0] ?? null;
  }

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || !board.position) return;
    const start = pointAt(event);
    const square = squareAt(start);
    if (square === null) {
      listener.miss();
      return;
    }
    const { entered, movable } = board.position;
    const inHand = entered.at(-1) === square;
    press = { square, start, inHand, canDrag: inHand || movable.includes(square), dragged: false };
    root.setPointerCapture(event.pointerId);
    if (!inHand) listener.choose(square);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press?.canDrag || !event.isPrimary) return;
    const point = pointAt(event);
    press.dragged ||= Math.hypot(point.x - press.start.x, point.y - press.start.y) > DRAG_DISTANCE;
    if (press.dragged) board.hold(press.square, point, true);
  });

  function release(event) {
    if (!press || !event.isPrimary) return;
    const { square, inHand, dragged } = press;
    press = null;
    const target = event.type === "pointerup" ? squareAt(pointAt(event)) : null;
    if (dragged) board.hold(square, board.cells.get(target ?? square), false);
    if (dragged && target && target !== square) listener.drop(square, target);
    else if (inHand && !dragged && target === square) listener.choose(square);
  }
  root.addEventListener("pointerup", release);
  root.addEventListener("pointercancel", release);
}

/** Up and down keep to the same place in the row, since every other square may be unused. */
function moveFocus(board, event) {
  const from = board.cells.get(squareOf(event.target));
  if (!from || !(event.key in KEYS)) return;
  event.preventDefault();
  event.stopPropagation();
  const [across, down] = KEYS[event.key];
  const row = (y) => [...board.cells.values()].filter((c) => c.y === y).sort((a, b) => a.x - b.x);
  const to = row(from.y + down)[row(from.y).indexOf(from) + across];
  if (!to) return;
  for (const { node } of board.cells.values()) node.tabIndex = node === to.node ? 0 : -1;
  to.node.focus();
}
