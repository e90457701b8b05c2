// The match page: its buttons, its title and its notices.

import "../../lib/shell.js";
import {
  areOwnTokens,
  ask,
  enterMatch,
  matchUrl,
  Refusal,
  removeMatch,
  seatFragment,
} from "../../api/client.js";
import { go, location, pageUrl, reload } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { confirmed, handler } from "../../lib/notices.js";
import { countdown, t } from "../../lib/texts.js";
import { lengthName, nameOf } from "../../lib/words.js";
import { currentPlayer, privatePath, suggestName } from "../../player/session.js";
import { Banners } from "./banners.js";
import { showWayToClub } from "./club.js";
import { Match } from "./match.js";
import { showRating } from "./rating.js";
import { reportOn } from "./report.js";
import { offerTutorial } from "./rules.js";
import { headline, lockCover, moveTime, panelIsBeside } from "./screens.js";
import { fateOf, join, takeSeat } from "./seat.js";

/** @import { MatchView } from "../../api/types.js" */

const TICK_MS = 250;

// A site without a server has one file for every match.
const id = find("main").dataset.match || (/m\/(\w+)/.exec(location.search)?.[1] ?? "none");
const match = new Match(id, await takeSeat(id));
const path = /** @type {const} */ (`matches/${id}`);

/**
 * @param {string} selector
 * @param {() => Promise<unknown>} action
 */
function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", handler(action));
  }
}

find("#ending .to-review").setAttribute("href", pageUrl(`review#match=${id}`));
find("#ending [download]").setAttribute("href", pageUrl(`api/${path}/record`));
reportOn(match);

const banners = new Banners(match);
let standing = "";

function tick() {
  banners.draw();
  if (!standing || match.gone) return;
  const left = banners.secondsLeft();
  document.title = `${standing}${left ? ` (${countdown(left)})` : ""} · ${t("page.title")}`;
}

match.addEventListener("shown", () => {
  const { view, tokens, gone } = match;
  find("#watching").hidden = gone || tokens.length > 0 || view?.status !== "playing";
  showWayToClub(view);
  if (view && !gone) {
    const yours = view.seat !== null && [view.turn, view.waiting_for].includes(view.seat);
    standing = `${yours ? "● " : ""}${headline(view)}`;
    find("#panel .length").textContent = lengthName(view);
    find("#stand-in").hidden = !view.stand_in;
    find("#resign").hidden = !tokens.length || view.status !== "playing";
    find("#share-seat").hidden = !tokens.length;
    find("#claim-time").textContent = view.status === "playing" ? moveTime(view) : "";
    showRating(view);
    offerTutorial(view);
  }
  tick();
});
match.addEventListener("connection", tick);
setInterval(tick, TICK_MS);

/** @type {HTMLInputElement} */
const nameField = find("#join input");
suggestName(nameField, null);
if (!match.tokens.length) {
  currentPlayer().then(
    (player) => suggestName(nameField, player),
    () => {},
  );
}
find("#join").addEventListener(
  "submit",
  handler(async () => {
    const name = nameField.value.trim();
    try {
      if (match.tokens.length) {
        await ask("POST", `${path}/join`, { token: match.token });
      } else {
        match.sitDown(await join(id, name));
      }
    } catch (error) {
      // The next screen says who took the seat, or what became of the invitation.
      if (!(error instanceof Refusal && [404, 409].includes(error.status))) throw error;
    }
    if (!match.gone) await match.refresh();
  }),
);

// A tap that is swallowed as a slip makes no click, and must keep the lock too.
find("#cover").addEventListener("pointerdown", () => {
  if (find("#cover button").ariaDisabled) lockCover();
});
onClick("#cover button", async () => find("#cover button").ariaDisabled || match.uncover());
onClick("#claim button", () => match.post("claim"));

/**
 * The token of the seat that resigns, unless the player thinks again.
 * @param {MatchView} view
 * @returns {Promise<string | undefined>}
 */
async function resigner(view) {
  if (!match.oneDevice) {
    const means = t("page.resign_means", { name: nameOf(view, 1 - Number(view.seat)) });
    const sure = await confirmed(t("page.resign_ask"), means, t("page.resign"));
    return sure ? match.token : undefined;
  }
  /** @type {HTMLDialogElement} */
  const dialog = find("#who-resigns");
  for (const seat of [0, 1]) {
    const name = nameOf(view, seat);
    find(`[value="${seat}"]`, dialog).textContent = t("page.resigns", { name });
  }
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue ? match.tokens[Number(dialog.returnValue)] : undefined;
}

onClick("#resign", async () => {
  const token = match.view && (await resigner(match.view));
  if (!token) return;
  find("#panel").togglePopover(false);
  await match.post("resign", undefined, token);
});

onClick(".rematch", async () => {
  if (find(".rematch").ariaDisabled === "true") return;
  const rematch = await ask("POST", `${path}/rematch`, { token: match.token });
  enterMatch(rematch.id, match.tokens);
});

onClick("#decline", async () => {
  const offered = match.view?.rematch;
  if (offered) await removeMatch(offered.id, match.token);
  await match.refresh();
  find("#ending h2").focus({ preventScroll: true });
});

onClick(".withdraw", async () => {
  const before = match.view?.rematch_of;
  await removeMatch(id, match.token);
  match.stop();
  const kept = before && (await fateOf(before, match.token)).kept;
  go(kept ? matchUrl(before) : pageUrl(), { replace: true });
});

/**
 * @param {"watch" | "seat" | "player"} kind
 * @param {string} link
 */
function share(kind, link) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#share");
  find("h2", dialog).textContent = t(`page.share.${kind}`);
  find(".about", dialog).textContent = t(`page.share.${kind}_about`);
  dialog.showModal();
  return showLink(find(".link-box", dialog), link);
}

onClick("#share-watch", () => share("watch", `m/${id}`));
onClick("#share-seat, #invite .keep-seat", async () =>
  areOwnTokens(match.tokens)
    ? share("seat", `m/${id}${seatFragment(match.tokens)}`)
    : share("player", await privatePath()),
);

// A tablet that is turned may have room for the panel, which is then no drawer.
addEventListener("resize", () => {
  if (panelIsBeside()) find("#panel").togglePopover(false);
});
new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(find(".log"));
// A private link that is pasted over this page's address loads nothing by itself.
addEventListener("hashchange", () => reload());
