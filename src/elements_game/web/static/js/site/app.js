// The lasting document of a site without a server. It keeps Python, and shows one screen at a time.

import { Backend } from "./backend.js";
import { Screens } from "./screens.js";
import { Versions } from "./versions.js";

/** @import { App, Site } from "./types.js" */

const LOOK_MS = 3000;
// A request that is under way while the service workers change places fails, and stalls the change.
const CALM_MS = 600;

const root = document.documentElement;
/** @type {Site} */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const home = new URL("../../../../", import.meta.url).href;

const backend = new Backend(home, site);
const screens = new Screens(site.screens);
const versions = new Versions(home);
/** @type {App} */
const app = { ask: (asked) => backend.ask(asked), status: backend.status, installer: null };
Object.assign(window, { elements: app });

let calm = 0;
screens.addEventListener("leave", () => {
  clearTimeout(calm);
  backend.show(screens.path);
});
screens.addEventListener("load", () => {
  // The first screen has the connection to itself.
  backend.start();
  // Only the home page can be loaded again without anyone losing their place.
  if (!screens.path) calm = setTimeout(() => versions.takeNew(), CALM_MS);
});

backend.addEventListener("stored", () => screens.tell("stored"));
backend.addEventListener("status", () => screens.tell("status"));
backend.addEventListener("loaded", () => versions.keep());
backend.addEventListener("failed", () => {
  root.dataset.trouble = "unable";
});

// A download that the player waits for never ends if the host has only a newer version by now.
setInterval(async () => {
  if (!(app.status.retrying && app.status.awaited)) return;
  const listing = await fetch("site.json", { cache: "no-store" })
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  if (listing && !listing.includes(`${root.dataset.stamp}`)) window.location.reload();
}, LOOK_MS);

versions.addEventListener("kept", () => {
  app.status.offline = true;
  screens.tell("status");
});

addEventListener("beforeinstallprompt", (event) => {
  app.installer = /** @type {App["installer"]} */ (event);
  screens.tell("status");
});

if (!root.dataset.trouble) screens.start();
