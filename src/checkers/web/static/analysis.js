// Stepping through a game, trying other moves, and what the engine thinks of them.

import { button, byId, element, onClick, say } from "./dom.js";
import { moveEntry } from "./entry.js";
import { showMoves } from "./moves.js";
import { showReview } from "./review.js";
import { attempt, inTurn, post, Refusal } from "./server.js";
import { board, mode, setMode, showTable } from "./table.js";

// A first impression comes at once, and each later search builds on the one before.
const SEARCH_SECONDS = [0.1, 0.5, 2, 5];
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end" };

let study = null;
let searched = null;
let findings = null;
let reviewing = false;

export const currentStudy = () => study;

const ask = (action, fields = {}) =>
  post(`study/${action}`, { revision: study?.revision, ...fields });

const act = async (action, fields) => showStudy(await ask(action, fields));

const visit = (node) => inTurn(() => act("go", { node }));

export const entry = moveEntry((fields) => act("enter", fields));

/** With `game`, the game being played takes the place of anything imported or set up. */
export async function openStudy({ game = false } = {}) {
  await switchToStudy(await ask("view", { game }));
}

export async function switchToStudy(answer) {
  setMode("analysis");
  searched = null;
  await showStudy(answer);
}

async function showStudy(answer) {
  study = answer.study;
  if (mode() !== "analysis") return;
  await showTable(study, answer.motion);
  say(answer.message);
  showRecord();
  byId("news").classList.remove("thinking");
  byId("go-start").disabled = byId("go-back").disabled = study.at_start;
  byId("go-end").disabled = byId("go-forward").disabled = study.at_end;
  byId("delete-move").disabled = study.at_start;
  byId("play-here").disabled = study.position.over;
  byId("follow-game").disabled = study.follows_game;
  if (searched !== study.revision) {
    searched = study.revision;
    findings = null;
    search(study.revision);
  }
  showFindings();
}

function showRecord() {
  showMoves(study, visit);
  showReview(study, visit);
  byId("start-review").disabled = reviewing || study.moves.length === 0;
  const tags = study.tags.flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, value),
  ]);
  byId("tags").lastElementChild.replaceChildren(...tags);
}

/** It runs beside the queue: the page never waits for it. */
async function search(revision) {
  const wanted = () => mode() === "analysis" && study.revision === revision;
  for (const seconds of SEARCH_SECONDS) {
    const answer = await ask("lines", { revision, seconds }).catch((error) => {
      if (wanted() && error.constructor === Refusal) say(error.message, "refusal");
    });
    if (!answer || !wanted()) return;
    findings = answer;
    if (answer.message) say(answer.message);
    showFindings();
    if (answer.settled || reviewing) return;
  }
}

export function showFindings() {
  byId("engine").classList.toggle("searching", !findings);
  if (!findings) return;
  const { lines, depth, black_share, score, database } = findings;
  const play = (move) => ({ click: () => entry.type(move), title: `Play ${move}` });
  const unbroken = (word) => [element("span", { class: "word" }, word), " "];
  const line = ({ move, score, leader, text }) =>
    button(
      play(move),
      element("b", { class: `score ${leader || "level"}` }, score),
      element("span", {}, ...text.split(" ").flatMap(unbroken)),
    );
  const verdict = ({ move, result, text }) =>
    button({ class: result, ...play(move) }, element("b", {}, move), text);
  const items = (nodes) => nodes.map((node) => element("li", {}, node));

  byId("lines").replaceChildren(...items(lines.map(line)));
  byId("depth").textContent = depth;
  byId("score-bar").style.setProperty("--black-share", black_share);
  byId("score-bar").ariaLabel = `Score: ${score}`;
  byId("database").hidden = !database;
  byId("database-verdict").textContent = database?.text ?? "";
  byId("verdicts").replaceChildren(...items(database?.moves.map(verdict) ?? []));
  const arrows = lines.map(({ path }, rank) => ({ path, kind: rank ? "other" : "best" }));
  board.showArrows(study.position.entered.length ? [] : arrows.reverse());
}

/** The server reviews a few moves for each request, so the board stays in use meanwhile. */
export async function review() {
  if (reviewing) return;
  reviewing = true;
  byId("start-review").disabled = true;
  const progress = byId("review-progress");
  try {
    for (let done = 0; done < 1; ) {
      progress.value = done;
      byId("review").classList.add("running");
      ({ done } = await post("study/review", { start: done === 0 }));
    }
  } finally {
    reviewing = false;
    byId("review").classList.remove("running");
    inTurn(() => mode() === "analysis" && openStudy());
  }
}

export function setUpAnalysis() {
  for (const step of Object.values(STEP_KEYS)) {
    onClick(`go-${step}`, () => inTurn(() => act("go", { step })));
  }
  onClick("delete-move", () => inTurn(() => act("delete")));
  onClick("follow-game", () => inTurn(() => openStudy({ game: true })));
  onClick("start-review", () => attempt(review));
  document.addEventListener("keydown", (event) => {
    const step = STEP_KEYS[event.key];
    const elsewhere = event.target.closest("input, select, textarea, dialog");
    if (!step || elsewhere || event.altKey || mode() !== "analysis") return;
    event.preventDefault();
    inTurn(() => act("go", { step, animate: !event.repeat }));
  });
}
