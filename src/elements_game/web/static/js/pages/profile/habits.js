// Whether the player, or one of their friends, folds and knocks as often as the coach would.

import { ask, insist } from "../../api/client.js";
import { history, pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { draw } from "../../lib/lists.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { playerName } from "../../player/words.js";

/** @import { Habit, Profile } from "../../api/types.js" */

const POLL_MS = 3000;

/** @type {HTMLSelectElement} */
const whose = find("#habits select");
let timer = 0;

/** @param {Profile} profile */
export async function offerHabits({ player, opponents }) {
  const friends = opponents.flatMap((each) => (each.id ? [[each.id, playerName(each)]] : []));
  const people = [[player.id, t("progress.own_habits")], ...friends];
  whose.replaceChildren(...people.map(([id, name]) => new Option(name, id)));
  // The way back from an example leads to the same friend.
  const [chosen] = people.find(([id]) => id === history.state?.whose) ?? friends[0] ?? people[0];
  whose.value = chosen;
  whose.hidden = !friends.length;
  whose.onchange = () => {
    history.replaceState({ ...history.state, whose: whose.value }, "");
    draw(find("#habits ul"), []);
    lookAgain(0);
  };
  await show();
}

async function show() {
  const id = whose.value;
  const { habits, waiting } = await ask("GET", `me/opponents/${id}/habits`);
  if (id !== whose.value) return;
  const found = habits.filter(({ cases }) => cases);
  draw(find("#habits ul"), found.map(finding));
  const idle = found.length ? "" : t("progress.no_cases");
  find("#habits .news").textContent = waiting ? t("progress.waiting", { count: waiting }) : idle;
  find("#habits").hidden &&= whose.hidden && !found.length;
  if (waiting) lookAgain(POLL_MS);
}

/** @param {number} ms */
function lookAgain(ms) {
  clearTimeout(timer);
  timer = setTimeout(
    () => (document.hidden ? lookAgain(POLL_MS) : attempt(() => insist(show))),
    ms,
  );
}

/** @param {Habit} habit */
function finding({ kind, cases, made, expected, verdict, example }) {
  const counts = { count: cases, made, expected: Math.round(expected) };
  const row = make(
    "li",
    { "data-key": kind },
    make("h3", {}, t(`progress.habit.${kind}.${verdict ?? "unclear"}`)),
    make("p", { class: "muted" }, t("progress.cases", counts)),
  );
  if (!verdict) return row;
  const use = whose.selectedIndex ? "use" : "cure";
  row.append(make("p", { class: "use" }, t(`progress.${use}.${kind}.${verdict}`)));
  if (example) {
    const { match_id, round, moves } = example;
    const href = pageUrl(`review#match=${match_id}&round=${round}&moves=${moves}`);
    row.append(make("a", { class: "button", href }, t("progress.example")));
  }
  return row;
}
