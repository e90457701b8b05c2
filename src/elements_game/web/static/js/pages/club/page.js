// A club's page: the door for whoever is no member yet, and behind it the club.

import "../../lib/shell.js";
import "./manage.js";
import "./new-league.js";
import "./person.js";
import "./result.js";
import { ask, insist, Refusal } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { attempt, handler, toast } from "../../lib/notices.js";
import { screenChanged } from "../../lib/slips.js";
import { t } from "../../lib/texts.js";
import { currentPlayer, ensurePlayer, suggestName } from "../../player/session.js";
import { club } from "./club.js";
import { dialog, onClick } from "./forms.js";
import { drawLists } from "./lists.js";
import { drawOwn } from "./own.js";
import { drawLeague } from "./standings.js";

const door = find("#door");
/** @type {HTMLInputElement} */
const nameField = find("input", door);
Object.assign(nameField, { required: true, pattern: ".*\\S.*" });

/** @param {"door" | "club"} name */
function show(name) {
  if (!find(`#${name}`).hidden) return;
  const hadFocus = document.activeElement !== document.body;
  for (const id of ["door", "club"]) find(`#${id}`).hidden = id !== name;
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.documentElement.classList.toggle("big-screen", name === "club" && club.onBigScreen);
  if (hadFocus) find(`#${name} h1`).focus();
  screenChanged();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {boolean} open
 */
function showDoor(title, text, open) {
  find("h1", door).textContent = title;
  find("p", door).textContent = text;
  find(".field", door).hidden = find("button", door).hidden = !open;
  find("a", door).hidden = open;
  document.title = `${title} · ${t("page.title")}`;
  show("door");
}

/** @param {boolean} wasMember */
async function knock(wasMember = false) {
  const trouble = find("#trouble");
  const load = () => Promise.all([ask("GET", `${club.path}/invitation`), currentPlayer()]);
  try {
    const [answer, player] = await insist(load, () => trouble.replaceChildren(t("page.retrying")));
    const { name, member, closed } = answer;
    if (member) return club.follow();
    suggestName(nameField, player);
    find(".small", door).hidden = wasMember;
    const greeting = closed ? `${t("club.closed")}.` : t("club.welcome");
    showDoor(name, wasMember ? t("club.no_longer") : greeting, !closed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    find(".small", door).hidden = true;
    showDoor(t("club.gone"), t("club.gone_why"), false);
  } finally {
    trouble.replaceChildren();
  }
}

door.addEventListener(
  "submit",
  handler(async () => {
    if (!(await ensurePlayer(nameField.value.trim()))) return toast(t("club.needs_cookie"));
    await ask("POST", `${club.path}/join`);
    await knock();
  }),
);

/** @type {Set<string>} */
const linked = new Set();

/** @param {string} place */
function showInvitation(place) {
  if (linked.has(place)) return;
  linked.add(place);
  attempt(() => insist(() => showLink(find(`${place} .link-box`), `c/${club.id}`)));
}

onClick("#open-invite", async () => {
  find("#invite > p").textContent = t(club.view.closed ? "club.is_closed" : "club.invite_about");
  dialog("invite").showModal();
  showInvitation("#invite");
});

function draw() {
  const { name, members, league, closed, organiser } = club.view;
  const here = members.filter((member) => member.here).length;
  find("#club h1").textContent = name;
  find("#headcount").textContent = t("club.headcount", { count: members.length, here });
  for (const control of document.querySelectorAll("[data-organiser]")) {
    control.toggleAttribute("hidden", !club.organises);
  }
  find("#welcome").hidden = Boolean(league);
  const invites = !closed && (club.organises || club.onBigScreen);
  find("#welcome .link-box").hidden = !invites;
  const gathers = club.onBigScreen ? "club.scan" : "club.gather";
  find("#welcome h2").textContent = t(invites ? gathers : "club.no_league_yet");
  find("#welcome > p").textContent = club.organises
    ? t(closed ? "club.is_closed" : "club.gather_about")
    : t("club.await_league", { name: club.nameOf(organiser) });
  find("#scan").hidden = closed || !league || !club.onBigScreen;
  if (invites && !league) showInvitation("#welcome");
  if (!find("#scan").hidden) showInvitation("#scan");
  find("#to-big-screen").setAttribute("href", club.address({ tv: "" }));
  find("#from-big-screen").setAttribute("href", club.address({ tv: null }));
  drawOwn();
  drawLeague();
  drawLists();
  show("club");
}

club.addEventListener("change", draw);
club.addEventListener("lost", () => knock(true));

if (club.onBigScreen) {
  // A browser lets go of the lock whenever the page is hidden, and has none on plain HTTP.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

knock();
