// Talking to the server, which knows all the rules and holds the game.

import { byId, say } from "./dom.js";

/** The server has said no, for the reason in the message. */
export class Refusal extends Error {}

/** The request was about a position that has changed since, perhaps in another tab. */
export class Outdated extends Refusal {}

class Offline extends Error {}

const CONFLICT = 409;
const FORBIDDEN = 403;

let queue = Promise.resolve();
let unfinished = 0;
let resumeCommand = "";

export function rememberResumeCommand(command) {
  resumeCommand = command;
}

export async function post(action, fields = {}) {
  return send(action, JSON.stringify(fields));
}

export async function send(action, body) {
  const response = await fetch(`api/${action}`, { method: "POST", body }).catch(() => null);
  const offline = response === null || response.status === FORBIDDEN;
  const advice = resumeCommand
    ? `Your game is saved. To go on with it: ${resumeCommand}`
    : "Start it again with: checkers play --web";
  byId("offline").textContent = `The program has stopped. ${advice}`;
  byId("offline").hidden = !offline;
  if (offline) throw new Offline("The program has stopped.");
  const answer = await response.json().catch(() => ({ error: "The program has met a fault." }));
  if (response.ok) return answer;
  throw new (response.status === CONFLICT ? Outdated : Refusal)(answer.error);
}

/** Runs work that the page waits for, and shows why if it fails. */
export async function attempt(work) {
  const main = document.querySelector("main");
  unfinished += 1;
  main.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (error instanceof Outdated) document.dispatchEvent(new Event("outdated"));
    else if (error instanceof Refusal) say(error.message, "refusal");
    else if (!(error instanceof Offline)) reportError(error);
  } finally {
    unfinished -= 1;
    main.ariaBusy = String(unfinished > 0);
  }
}

/** Runs work after all that was asked for before, so that quick clicks keep their order. */
export function inTurn(work) {
  const before = queue;
  queue = attempt(() => before.then(work));
  return queue;
}
