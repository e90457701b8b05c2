// What every page has: dialogs, the settings and their keys.

import "./slips.js";
import "../player/lobby.js";
import { HAS_SERVER, history, ROOT, reload } from "./address.js";
import { find, shortcut } from "./dom.js";
import { toast } from "./notices.js";
import { changeSettings, setting } from "./storage.js";
import { t } from "./texts.js";

const SWITCHES = /** @type {const} */ (["sound", "counter", "oneTap", "quick", "warn"]);
const YEAR_SECONDS = 365 * 24 * 3600;

/** @param {string} id */
function openDialog(id) {
  /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
}

/**
 * Language and theme are cookies, so that a page arrives in them without a flash.
 * @param {string} name
 * @param {string} value
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `elements_${name}=${value}; path=${ROOT.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
}

function showSwitches() {
  for (const name of SWITCHES) {
    /** @type {HTMLInputElement} */ (find(`#settings [name=${name}]`)).checked = setting(name);
  }
}

find("#settings").addEventListener("change", ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "language") {
    setCookie(name, value);
    history.replaceState({ ...history.state, inSettings: true }, "");
    reload();
  } else if (name === "theme") {
    setCookie(name, value);
    document.documentElement.dataset.theme = value;
  } else {
    changeSettings({ [name]: checked });
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
  if (opens) openDialog(opens);
});

document.addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (key === "?") openDialog("help");
  if (key === "C") changeSettings({ counter: !setting("counter") });
  if (key === "M") {
    changeSettings({ sound: !setting("sound") });
    toast(t(setting("sound") ? "page.sound_on" : "page.sound_off"));
  }
});

addEventListener("settings", showSwitches);
addEventListener("storage", () => dispatchEvent(new Event("settings")));
showSwitches();
// A site without a server has one page for all themes.
/** @type {HTMLInputElement | null} */ (
  document.querySelector(`[name=theme][value="${document.documentElement.dataset.theme}"]`)
)?.setAttribute("checked", "");

// Plain HTTP has no service workers, and the site works without one.
if (HAS_SERVER) {
  const install = (/** @type {string} */ path) =>
    navigator.serviceWorker?.register(new URL(path, ROOT)).catch(() => {});
  install("worker.js");
  // It is a large download, so only the installed app fetches the site that needs no connection.
  const installed = matchMedia("(display-mode: standalone)").matches;
  if (installed && "solo" in document.documentElement.dataset) {
    // A browser looks for a new version only on a visit, and that site is visited offline.
    install("solo/worker.js")?.then((solo) => solo?.update().catch(() => {}));
  }
}

// A new language loads the page again, in the middle of the settings.
if (history.state?.inSettings) {
  history.replaceState({ ...history.state, inSettings: false }, "");
  openDialog("settings");
  find("#settings [name=language]:checked").focus();
}
