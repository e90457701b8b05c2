// One member or entrant: challenge them, or do with them what an organiser can.

import { ask } from "../../api/client.js";
import { go, pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { attempt, confirmed, handler } from "../../lib/notices.js";
import { screenChanged } from "../../lib/slips.js";
import { t } from "../../lib/texts.js";
import { ratingText } from "../../player/words.js";
import { club, termsOf } from "./club.js";
import { chosenTerms, dialog, onClick } from "./forms.js";
import { accept, meet } from "./own.js";

/** @import { ClubTable } from "../../api/types.js" */

const sheet = dialog("person");
/** @type {HTMLFormElement} */
const form = find("form", sheet);
let id = "";

function draw() {
  const { you, organiser, people, tables } = club.view;
  const [who, own, member] = [people[id], id === you, Boolean(club.member(id))];
  if (!who) return sheet.close();
  const rating = t(who.provisional ? "club.provisional" : "club.rating", {
    rating: ratingText({ ...who, provisional: false }),
  });
  const notes = [
    ...(who.rating === null ? [] : [rating]),
    ...(id === organiser ? [t("club.organiser")] : []),
    ...(who.kind === "player" && !member ? [t("club.has_left")] : []),
  ];
  find("h2", sheet).textContent = club.nameOf(id);
  find(".about", sheet).textContent = notes.join(" · ");
  const offer = tables.find(
    ({ league, waiting_for, players }) =>
      !league && waiting_for === you && !own && players.includes(id),
  );
  form.hidden = own || !member || Boolean(offer);
  drawOffer(offer);
  find("#own-profile").hidden = !own;
  const possible = {
    withdraw: (own || club.organises) && club.opponents(id).length > 0,
    reinstate: club.organises && club.entrant(id)?.withdrawn && (member || who.kind === "bot"),
    hand_over: club.organises && member && !own,
    remove: club.organises && member && !own,
    leave: own,
  };
  for (const [name, shown] of Object.entries(possible)) {
    find(`[name=${name}]`, sheet).hidden = !shown;
  }
}

/**
 * Their own challenge takes the place of the form, so that its terms are seen before it begins.
 * @param {ClubTable | undefined} offer
 */
function drawOffer(offer) {
  // A tap that was meant for Challenge must not accept.
  if (offer && sheet.open && find("#offer").hidden) screenChanged();
  find("#offer").hidden = !offer;
  if (!offer) return;
  find("#offer b").textContent = t("club.challenged", { name: club.nameOf(id) });
  find("#offer span").textContent = termsOf(offer);
  find("#offer button").onclick = handler(() => accept(offer.id));
}

/** @param {string} action */
function sure(action) {
  const name = club.nameOf(id);
  const asked = t(`club.${action}_ask`, { name });
  return confirmed(asked, t(`club.${action}_means`, { name }), t(`club.${action}_yes`));
}

/** @type {typeof club.change} */
const change = async (method, path, body) => {
  const answer = await club.change(method, path, body);
  sheet.close();
  return answer;
};

function withdrawal() {
  return /** @type {const} */ (`leagues/${club.view.league?.id}/withdrawals/${id}`);
}

onClick("#person [name=withdraw]", async () => {
  if (await sure(id === club.view.you ? "retire" : "withdraw")) await change("PUT", withdrawal());
});

onClick("#person [name=reinstate]", () => change("DELETE", withdrawal()));

onClick("#person [name=hand_over]", async () => {
  if (await sure("hand_over")) await change("PATCH", club.path, { organiser: id });
});

onClick("#person [name=remove]", async () => {
  if (await sure("remove")) await change("DELETE", `${club.path}/members/${id}`);
});

onClick("#person [name=leave]", async () => {
  // The organiser is refused, and told what to do first.
  if (!club.organises && !(await sure("leave"))) return;
  await ask("DELETE", `${club.path}/members/${id}`);
  club.stop();
  go(pageUrl());
});

form.addEventListener("change", () => attempt(() => chosenTerms(form)));
form.addEventListener(
  "submit",
  handler(async () => {
    const body = { opponent: id, ...(await chosenTerms(form)) };
    await meet(await change("POST", `${club.path}/challenges`, body));
    find("#own").scrollIntoView({ block: "nearest" });
  }),
);

find("#club").addEventListener("click", ({ target }) => {
  const chosen = target instanceof Element && target.closest("[data-person]");
  if (!chosen) return;
  id = chosen.getAttribute("data-person") ?? "";
  draw();
  sheet.showModal();
  attempt(() => chosenTerms(form));
});

club.addEventListener("change", () => sheet.open && draw());
