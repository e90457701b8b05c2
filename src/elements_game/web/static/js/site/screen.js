// What every screen adds on a site without a server: its links, its title, and how loading stands.
// The build has lib/shell.js import it.

import { download, send } from "../api/client.js";
import { app } from "../api/local.js";
import { go, pageUrl, ROOT, reload } from "../lib/address.js";
import { find } from "../lib/dom.js";
import { attempt, toast } from "../lib/notices.js";
import { read, write } from "../lib/storage.js";
import { LANGUAGE, t } from "../lib/texts.js";

const root = document.documentElement;
const percent = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const SAID = "elements.site";

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  const [href, file] = [`${link.getAttribute("href")}`, pageUrl("api/")];
  if (link.href.startsWith(file)) {
    event.preventDefault();
    const path = link.href.slice(file.length);
    attempt(() => download(path, `elements-${path.split("/")[1]}.txt`));
  } else if (!(link.target || link.download || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(href.startsWith("#") ? href : link.href === `${ROOT}?` ? pageUrl() : link.href);
  }
});

function mirror() {
  const outer = /** @type {HTMLIFrameElement} */ (frameElement);
  outer.title = outer.ownerDocument.title = document.title;
  outer.ownerDocument.documentElement.dataset.theme = root.dataset.theme;
}

// The next screen cannot go by the cookie, which reaches the outer document a moment too late.
for (const choice of document.querySelectorAll("#settings [name=language]")) {
  choice.addEventListener("change", () => {
    parent.document.documentElement.lang = `${choice.getAttribute("value")}`;
  });
}

const observer = new MutationObserver(mirror);
observer.observe(find("title"), { childList: true });
observer.observe(root, { attributeFilter: ["data-theme"] });
mirror();

/** @type {HTMLProgressElement} */
const bar = find("#loading progress");
let storageSaid = "fine";

function draw() {
  const { status, installer } = app();
  const { core, engine, awaited, retrying, storage, offline } = status;
  const share = awaited === "engine" ? engine : core;
  // Python's start tells nothing of its progress, and a figure that stands still looks broken.
  const starting = core === 0.99;
  const state = retrying ? "retrying" : starting ? "starting" : "loading";
  const loading = t(`site.${state}`, { share: percent.format(share) });
  bar.classList.toggle("starting", starting);
  bar.value = share;
  bar.hidden = share === 1;
  // The table and the coach say in their own place that the engine still loads.
  find("#loading p").textContent = awaited === "core" || (awaited && retrying) ? loading : "";

  const line = document.getElementById("site-status");
  if (line) {
    line.classList.toggle("ready", offline && storage === "fine");
    find("span", line).textContent =
      storage !== "fine"
        ? t(`site.${storage}`)
        : offline
          ? t("site.offline")
          : core < 1
            ? loading
            : "";
    // On a small phone the line is out of sight, so the news is also told once.
    const news = offline && !read(SAID).offline && write(SAID, { offline: true });
    if (news && line.getBoundingClientRect().bottom > innerHeight) toast(t("site.offline_now"));
  }
  if (storage !== storageSaid && storage !== "fine") toast(t(`site.${storage}`));
  storageSaid = storage;

  const install = document.getElementById("install");
  if (!install) return;
  install.hidden = !installer;
  install.onclick = () => {
    installer?.prompt();
    app().installer = null;
    draw();
  };
}

addEventListener("status", draw);
// The home page's line tells it all the time, and a game is not interrupted with it on each screen.
if (document.getElementById("site-status")) storageSaid = app().status.storage;
draw();

const warning = document.getElementById("may-be-cleared");
if (warning) {
  Promise.resolve(navigator.storage?.persisted?.()).then((promised) => {
    warning.hidden = Boolean(promised);
  });
}

for (const button of document.querySelectorAll("[data-loads]")) {
  button.addEventListener("click", () => find("#own-data").click());
}

/** @type {HTMLInputElement | null} */
const chooser = document.querySelector("#own-data");
chooser?.addEventListener("change", () =>
  attempt(async () => {
    const [body] = chooser.files ?? [];
    // Or the same file could not be chosen again.
    chooser.value = "";
    const { matches } = await send("POST", "me/load", { body });
    /** @type {HTMLDialogElement} */
    const dialog = find("#loaded");
    find("p", dialog).textContent = t("site.loaded_about", { count: matches });
    dialog.onclose = reload;
    dialog.showModal();
  }),
);
