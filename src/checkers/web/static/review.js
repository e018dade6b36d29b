// The result of a review: the course of the game, and each player's mistakes.

import { byId, capitalised, element, shape } from "./dom.js";

const WIDTH = 360;
const HEIGHT = 100;
const COUNTS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

export function showReview({ review, current }, visit) {
  byId("review").classList.toggle("done", Boolean(review));
  byId("chart").replaceChildren(...(review ? [chart(review.points, current, visit)] : []));
  byId("summary").replaceChildren(...(review ? summary(review.players) : []));
}

/** White's share of the chances rises from the bottom. */
function chart(points, current, visit) {
  const pitch = WIDTH / Math.max(points.length - 1, 1);
  const spots = points.map((point, index) => ({
    ...point,
    x: index * pitch,
    y: 4 + point.black_share * (HEIGHT - 8),
  }));
  const outline = spots.map(({ x, y }) => `${x},${y}`).join(" ");
  const here = spots.find(({ id }) => id === current);
  const column = ({ id, x, label }) =>
    shape(
      "rect",
      { x: x - pitch / 2, width: pitch, height: HEIGHT, click: () => visit(id) },
      shape("title", {}, label),
    );
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The course of the game" },
    shape("polygon", { points: `0,${HEIGHT} ${outline} ${WIDTH},${HEIGHT}` }),
    shape("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    here && shape("line", { class: "here", x1: here.x, x2: here.x, y2: HEIGHT }),
    ...spots
      .filter(({ severity }) => severity)
      .map(({ x, y, severity }) => shape("circle", { class: severity, cx: x, cy: y, r: 3.5 })),
    ...spots.map(column),
  );
}

function summary(counts) {
  const headings = Object.entries(COUNTS).map(([kind, label]) =>
    element("th", { class: kind, scope: "col" }, label),
  );
  const row = (player) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, capitalised(player.color)),
      ...Object.keys(COUNTS).map((kind) => element("td", {}, String(player[kind]))),
    );
  return [element("tr", {}, element("td"), ...headings), ...counts.map(row)];
}
