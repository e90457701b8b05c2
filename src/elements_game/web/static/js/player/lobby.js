// Waiting for an opponent, on whichever page. Only a tap asks for one, so no unattended tab is seated.

import { ask, enterMatch, Refusal, removeMatch } from "../api/client.js";
import { HAS_SERVER } from "../lib/address.js";
import { find, make } from "../lib/dom.js";
import { handler, toast } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { isToken, read, write } from "../lib/storage.js";
import { t, timeSpan } from "../lib/texts.js";
import { nameOf } from "../lib/words.js";
import { ensurePlayer } from "./session.js";

/** @import { MatchView } from "../api/types.js" */
/** @typedef {"looking" | "calling" | "called" | "begun" | "ended"} Stage */

const KEY = "elements.lobby";
// Each look also tells the server that the player is still there.
const LOOK_MS = 1500;
// The call may come under a finger that was on its way to a card.
const LOCK_MS = 700;

/** @type {HTMLDialogElement | null} Only a server that offers Play anyone has it. */
const sheet = HAS_SERVER ? document.querySelector("#lobby") : null;
/** @type {MatchView | null} The match that is waited for, as this tab saw it last. */
let seen = null;
let timer = 0;
let alarm = "";

/** Sends `change` when a wait begins or ends. */
export const lobby = new EventTarget();

/** The id of the match that this browser waits for, in all its tabs. */
export function awaited() {
  const { id } = read(KEY);
  return sheet && isToken(id) ? `${id}` : null;
}

/**
 * @param {string | null} id
 * @param {boolean} ended whether it ended against the player's will, which every tab must say
 */
function waitFor(id, ended = false) {
  write(KEY, { id, ended });
  lobby.dispatchEvent(new Event("change"));
}

export async function playAnyone() {
  if (!awaited()) {
    await ensurePlayer();
    const { id, status } = await ask("POST", "lobby", { body: { confirm: true } });
    if (status !== "waiting") return enterMatch(id, []);
    waitFor(id);
  }
  await look();
  if (seen) sheet?.showModal();
}

async function look() {
  const id = awaited();
  if (!id) return seen && (read(KEY).ended ? end() : leave());
  try {
    const view = await ask("GET", `matches/${id}`);
    if (id === awaited()) await receive(view);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.passes && id === awaited()) end();
  }
  clearTimeout(timer);
  timer = setTimeout(look, LOOK_MS);
}

/** @param {MatchView} view */
async function receive(view) {
  // Another player has come to this browser, or the match was played elsewhere.
  if (view.seat === null || view.status === "over") return stop();
  if (view.status === "playing" && !document.hidden) return enter(view.id);
  const isNews = view.id !== seen?.id || view.version !== seen.version;
  const name = nameOf(view, 1 - view.seat);
  const terms = t("lobby.terms", { target: view.target, time: timeSpan(view.move_seconds ?? 0) });
  seen = view;
  if (view.status === "playing") {
    if (isNews) call("begun", t("lobby.begun"));
  } else if (view.waiting_for === view.seat) {
    if (isNews) call("called", t("lobby.called", { name }), terms, t("lobby.keeps"));
  } else if (!view.seat_open) {
    show("calling", t("page.waiting_for", { name }), t("lobby.calling", { name }), terms);
  } else if (sheet?.open || sheet?.dataset.stage !== "looking") {
    const { others } = await ask("GET", "lobby");
    const here = others ? t("lobby.busy", { count: others }) : t("lobby.alone");
    if (seen === view) show("looking", t("lobby.looking"), here, t("lobby.meanwhile"));
  }
}

/**
 * @param {Stage} stage
 * @param {string} title
 * @param {string[]} lines
 */
function show(stage, title, ...lines) {
  if (!sheet) return;
  const about = find(".about", sheet);
  if (about.textContent !== lines.join(""))
    about.replaceChildren(...lines.map((line) => make("p", {}, line)));
  find("#lobby-light").hidden = stage === "ended";
  find("#lobby-light").ariaLabel = title;
  if (sheet.dataset.stage === stage) return;
  sheet.dataset.stage = stage;
  find("h2", sheet).textContent = title;
  for (const part of sheet.querySelectorAll("[data-in]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-in~=${stage}]`));
  }
  if (sheet.open) find("h2", sheet).focus();
  raiseAlarm("");
}

/** @type {typeof show} */
function call(stage, title, ...lines) {
  show(stage, title, ...lines);
  interrupt();
  sound("knock");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  raiseAlarm(`● ${title} · `);
}

function interrupt() {
  if (!sheet) return;
  sheet.showModal();
  find("h2", sheet).focus();
  sheet.classList.add("locked");
  setTimeout(() => sheet.classList.remove("locked"), LOCK_MS);
}

/** @param {string} text stands before the tab's title, whatever the page makes of that */
function raiseAlarm(text = alarm) {
  const title = text + document.title.replace(alarm, "");
  alarm = text;
  if (document.title !== title) document.title = title;
}

/** The match is gone without having begun. */
function end() {
  const last = seen;
  seen = null;
  waitFor(null, true);
  if (!last) return toast(t("lobby.lapsed"));
  const why = last.seat_open ? "lapsed" : last.waiting_for === last.seat ? "left" : "no_answer";
  const title = t(`lobby.${why}`, { name: nameOf(last, 1 - Number(last.seat)) });
  show("ended", title, t("lobby.nothing_lost"));
  interrupt();
}

function leave() {
  seen = null;
  sheet?.close();
  sheet?.removeAttribute("data-stage");
  find("#lobby-light").hidden = true;
  raiseAlarm("");
}

function stop() {
  waitFor(null);
  leave();
}

/** @param {string} id */
function enter(id) {
  stop();
  enterMatch(id, []);
}

/**
 * A button that acts on the match. If that has moved on meanwhile, the next look says how.
 * @param {string} selector
 * @param {(id: string) => Promise<void>} action
 */
function onClick(selector, action) {
  find(selector).onclick = handler(async () => {
    const id = awaited();
    try {
      if (id) await action(id);
    } catch (error) {
      if (!(error instanceof Refusal && [404, 409].includes(error.status))) throw error;
    }
    await look();
  });
}

if (sheet) {
  onClick("#lobby .start", async (id) => {
    await ask("POST", `matches/${id}/join`);
    enter(id);
  });
  onClick("#lobby .stop", async (id) => {
    await removeMatch(id, "");
    stop();
  });
  find("#lobby .again").onclick = handler(playAnyone);
  new MutationObserver(() => raiseAlarm()).observe(find("title"), { childList: true });
  addEventListener("storage", ({ key }) => {
    if (key !== KEY) return;
    lobby.dispatchEvent(new Event("change"));
    look();
  });
  document.addEventListener("visibilitychange", () => document.hidden || look());
  look();
}
