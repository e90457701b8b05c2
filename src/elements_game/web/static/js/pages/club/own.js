// Whom the player can play now: their matches, their challenges, and the league's open pairs.

import { matchUrl, Refusal } from "../../api/client.js";
import { go } from "../../lib/address.js";
import { find, make, picture } from "../../lib/dom.js";
import { section } from "../../lib/lists.js";
import { announce, handler, toast } from "../../lib/notices.js";
import { screenChanged } from "../../lib/slips.js";
import { t } from "../../lib/texts.js";
import { club, isQuick, termsOf } from "./club.js";

/** @import { ClubTable, Meeting } from "../../api/types.js" */

/** The states of a row, the most pressing first. */
const STATES = /** @type {const} */ ([
  "running",
  "challenges",
  "ready",
  "asked",
  "here",
  "bot",
  "busy",
  "away",
]);

/** @typedef {{opponent: string, state: (typeof STATES)[number], table?: ClubTable}} Chance */

/** The matches that wait for the other player. When one begins, the page goes to it. */
const awaited = new Set();
/** @type {Set<string>} The requests that screen readers have been told of. */
const told = new Set();

/** @returns {Chance[]} */
function chances() {
  const { you, tables } = club.view;
  const begun = tables
    .filter(({ players }) => players.includes(you))
    .map((table) => {
      const opponent = table.players[1 - table.players.indexOf(you)];
      return { opponent, table, state: tableState(table) };
    });
  const open = club
    .opponents(you)
    .filter((opponent) => !club.table(you, opponent))
    .sort((one, other) => club.nameOf(one).localeCompare(club.nameOf(other)))
    .map((opponent) => ({ opponent, state: presence(opponent) }));
  return [...begun, ...open].sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
}

/**
 * @param {ClubTable} table
 * @returns {Chance["state"]}
 */
function tableState({ waiting_for, league }) {
  if (!waiting_for) return "running";
  if (waiting_for !== club.view.you) return "asked";
  return league ? "ready" : "challenges";
}

/**
 * @param {string} id
 * @returns {Chance["state"]}
 */
function presence(id) {
  if (club.view.people[id]?.kind === "bot") return "bot";
  const seated = club.view.tables.some(
    (table) => !table.waiting_for && isQuick(table) && table.players.includes(id),
  );
  return seated ? "busy" : club.member(id)?.here ? "here" : "away";
}

/** @param {Chance} chance */
function row({ opponent, state, table }) {
  const name = club.nameOf(opponent);
  const lit = ["running", "challenges", "ready"].includes(state);
  const about = make("small", { class: `state ${state}` }, t(`club.state.${state}`));
  const terms = [];
  if (table?.set_aside) terms.push(make("small", {}, t("club.set_aside")));
  else if (table && table.league !== club.view.league?.id) {
    terms.push(make("small", {}, termsOf(table)));
  }
  /**
   * @param {string} action
   * @param {string} look
   * @param {string | Node} label
   */
  const button = (action, look, label = t(`club.do.${action}`)) =>
    make(
      "button",
      {
        class: `button ${look}`,
        type: "button",
        "aria-label": `${t(`club.do.${action}`)}: ${name}`,
        "data-action": action,
        "data-target": table?.id ?? opponent,
        "data-key": `${action === "decline"}`,
      },
      label,
    );
  const buttons = [];
  if (state === "running") buttons.push(button("enter", "primary"));
  else if (state === "asked") buttons.push(button("take_back", "quiet"));
  else if (lit) buttons.push(button("accept", "primary"));
  else buttons.push(button("play", ""));
  if (state === "challenges") {
    buttons.unshift(button("decline", "quiet", picture("icon-close", "icon")));
  }
  const key = { "data-key": `${opponent} ${table?.league === null}` };
  return make("li", key, make("div", {}, make("b", {}, name), about), ...buttons, ...terms);
}

/** @param {string} id */
async function enter(id) {
  // Or coming back would lead here again.
  awaited.clear();
  go(matchUrl(id));
}

/**
 * Go to the match if it has begun, and else wait for that.
 * @param {Meeting} meeting
 */
export function meet({ id, status }) {
  if (status !== "waiting") return enter(id);
  awaited.add(id);
  drawOwn();
}

/** @param {string} id of a match that waits for the player */
export async function accept(id) {
  try {
    await club.change("POST", `matches/${id}/join`);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    return toast(t("club.request_gone"));
  }
  return enter(id);
}

/** @type {Record<string, (target: string) => Promise<unknown>>} */
const ACTIONS = {
  enter,
  play: async (opponent) =>
    meet(await club.change("POST", `leagues/${club.view.league?.id}/play`, { opponent })),
  accept,
  take_back: (id) => club.change("DELETE", `matches/${id}`),
  decline: (id) => club.change("DELETE", `matches/${id}`),
};

/** @type {DOMStringMap} */
let pressed = {};
const act = handler(() => ACTIONS[`${pressed.action}`](`${pressed.target}`));

find("#own ul").addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  pressed = button.dataset;
  button.classList.add("working");
  act(event).finally(() => {
    button.classList.remove("working");
    // A second tap on Play must not take the request back.
    screenChanged();
  });
});

const drawRows = section("#own", 4, () => chances().map(row));

export function drawOwn() {
  drawRows();
  const calls = [];
  for (const { opponent, state, table } of club.onBigScreen ? [] : chances()) {
    if (!table) continue;
    if (state === "running" && awaited.has(table.id)) enter(table.id);
    if (state === "asked" && isQuick(table)) awaited.add(table.id);
    if (table.waiting_for !== club.view.you) continue;
    calls.push(table);
    if (!told.has(table.id)) announce(`${club.nameOf(opponent)}: ${t(`club.state.${state}`)}`);
    told.add(table.id);
  }
  document.title = `${calls.length ? "● " : ""}${club.view.name} · ${t("page.title")}`;
}
