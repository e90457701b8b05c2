// The match page: its buttons, its title and its notices.

import "../../lib/shell.js";
import { aboutServer, ask, enterMatch, seatFragment } from "../../api/client.js";
import { find, ROOT } from "../../lib/dom.js";
import { attempt, confirmed, handler } from "../../lib/notices.js";
import { changeSettings, forgetMatch, saveMatch, setting } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { about, lengthName, nameOf } from "../../lib/words.js";
import { showLink } from "./links.js";
import { Match } from "./match.js";
import { takeSeat } from "./seat.js";

/** @import { MatchView, Seating } from "../../api/types.js" */

const id = find("main").dataset.match ?? "";
const match = new Match(id, await takeSeat(id));
const path = `matches/${id}`;

/**
 * @param {string} selector
 * @param {() => Promise<unknown>} action
 */
function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", handler(action));
  }
}

/** @param {MatchView} view */
function headline(view) {
  if (view.status === "waiting") return t("page.waiting");
  if (view.status === "over") return about(view, Number(view.winner), "page.wins");
  return about(view, Number(view.turn), "page.to_move");
}

match.addEventListener("shown", () => {
  const { view, tokens } = match;
  if (!view) return;
  const yours = view.turn !== null && view.turn === view.seat;
  document.title = `${yours ? "● " : ""}${headline(view)} · ${t("page.title")}`;
  find("#panel .length").textContent = lengthName(view);
  find("#watching").hidden = tokens.length > 0 || view.status !== "playing";
  find("#stand-in").hidden = !view.stand_in;
  find("#resign").hidden = !tokens.length || view.status !== "playing";
  find("#share-seat").hidden = !tokens.length;
  const name = nameOf(view, Number(view.turn));
  find("#claim").hidden = !view.can_claim;
  find("#claim span").textContent = t("page.absent", { name });
  find("#claim-time").hidden = find("#resign").hidden || view.opponent !== "friend";
});

attempt(async () => {
  const count = Math.ceil((await aboutServer()).limits.claim_seconds / 60);
  find("#claim-time").textContent = t("page.claim_after", { count });
});

/** @type {HTMLInputElement} */
const nameField = find("#join input");
nameField.value = setting("name");
find("#join").addEventListener(
  "submit",
  handler(async () => {
    const name = nameField.value.trim();
    if (match.tokens.length) {
      await ask("POST", `${path}/join`, { token: match.token });
      return match.refresh();
    }
    /** @type {Seating} */
    const { token } = await ask("POST", `${path}/join`, { body: { name: name || null } });
    match.stop();
    changeSettings({ name });
    if (!saveMatch(id, { tokens: [token] })) history.replaceState(null, "", seatFragment([token]));
    location.reload();
  }),
);

onClick("#cover button", () => match.uncover());
onClick("#claim button", () => match.post("claim"));

onClick("#resign", async () => {
  const { view } = match;
  if (!view) return;
  const name = nameOf(view, 1 - Number(view.seat ?? view.turn));
  if (!(await confirmed(t("page.resign_ask"), t("page.resign_means", { name }), t("page.resign"))))
    return;
  find("#panel").togglePopover(false);
  await match.post("resign");
});

onClick(".rematch", async () => {
  const rematch = await ask("POST", `${path}/rematch`, { token: match.token });
  enterMatch(rematch.id, match.tokens);
});

onClick(".withdraw", async () => {
  await ask("DELETE", path, { token: match.token });
  match.stop();
  forgetMatch(id);
  location.assign(ROOT);
});

/**
 * @param {"watch" | "seat"} kind
 * @param {string} fragment
 */
function share(kind, fragment) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#share");
  find("h2", dialog).textContent = t(`page.share.${kind}`);
  find(".about", dialog).textContent = t(`page.share.${kind}_about`);
  dialog.showModal();
  return showLink(find(".link-box", dialog), id, fragment);
}

onClick("#share-watch", () => share("watch", ""));
onClick("#share-seat, #invite .keep-seat", () => share("seat", seatFragment(match.tokens)));

new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(find(".log"));
// A private link that is pasted over this page's address loads nothing by itself.
addEventListener("hashchange", () => location.reload());
