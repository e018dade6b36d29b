// Playing a game, against the engine or another person.

import { byId, fillSelect, onClick, opponent, say } from "./dom.js";
import { moveEntry } from "./entry.js";
import { showMoves } from "./moves.js";
import { attempt, inTurn, post, rememberResumeCommand } from "./server.js";
import { board, mode, setMode, showTable } from "./table.js";

const SECOND_CLICK_MS = 4000;

let game = null;
let awaitedReply = null;

export const currentGame = () => game;

const ask = (action, fields = {}) =>
  post(`game/${action}`, { revision: game?.revision, ...fields });

const act = async (action, fields) => show(await ask(action, fields));

export const entry = moveEntry((fields) => act("enter", fields));

/** Shows the game as the server has it, or starts a new one with these settings. */
export async function openGame(settings = null) {
  const answer = await ask(settings ? "new" : "view", settings ?? {});
  const { engine_side, position } = answer.game;
  if (settings || !game) {
    board.bottom = engine_side ? opponent(engine_side) : position.rules.first_mover;
  }
  setMode("play");
  await show(answer);
}

async function show(answer) {
  game = answer.game;
  rememberResumeCommand(game.resume_command);
  if (mode() !== "play") return;
  await showTable(game, answer.motion);
  say(answer.message);
  showMoves({ moves: game.moves, current: game.moves.at(-1)?.id });
  showTools();
  if (game.engine_to_move && awaitedReply !== game.revision) attempt(awaitReply);
}

function showTools() {
  const { over } = game.position;
  byId("game-over").hidden = !over;
  byId("draw-offer").hidden = !game.draw_offered;
  byId("hint").disabled = over || game.engine_to_move;
  byId("offer-draw").disabled = over || game.engine_to_move || game.draw_offered;
  byId("resign").disabled = over;
  byId("undo").disabled = !game.can_undo;
  byId("level-label").hidden = !game.engine_side;
  byId("level").value = game.level;
  byId("news").classList.toggle("thinking", game.engine_to_move);
  byId("saved").textContent = game.saved;
  byId("saved").classList.toggle("fault", game.unsaved);
}

/** The search waits outside the queue, so that the player can undo or resign meanwhile. */
async function awaitReply() {
  const { revision } = game;
  awaitedReply = revision;
  try {
    const answer = await ask("reply");
    inTurn(() => answer.game.revision > game.revision && show(answer));
  } catch (error) {
    inTurn(() => {
      if (game.revision !== revision) return; // the player has made the reply needless
      awaitedReply = null;
      throw error;
    });
  }
}

async function hint() {
  const { revision } = game;
  say("Looking for a good move…");
  const { path, message } = await ask("hint");
  if (mode() !== "play" || game.revision !== revision) return;
  board.showArrows([{ path, kind: "best" }]);
  say(message);
}

/** It takes a second click, so that a slip does not end the game. */
function resign() {
  const control = byId("resign");
  const arm = (armed) => {
    control.classList.toggle("armed", armed);
    control.textContent = armed ? "Really resign?" : "Resign";
  };
  const sure = control.classList.contains("armed");
  arm(!sure);
  if (sure) inTurn(() => act("resign"));
  else setTimeout(() => arm(false), SECOND_CLICK_MS);
}

export function setUpPlay({ levels }) {
  fillSelect(byId("level"), levels).addEventListener("change", ({ target }) => {
    const level = Number(target.value);
    inTurn(() => act("level", { level }));
  });
  onClick("hint", () => inTurn(hint));
  onClick("resign", resign);
  for (const action of ["undo", "offer-draw", "accept-draw", "decline-draw"]) {
    onClick(action, () => inTurn(() => act(action)));
  }
}
