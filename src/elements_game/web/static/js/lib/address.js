// The page's address, and the ways to another.
//
// From a server, each screen is a page like any other. On a site without one, each is a frame
// inside one document that stays, so that Python keeps running. That document has the address
// and the history, so a script takes `location` and `history` from here.

/** The game's own address, also under a sub-path. This file is at static/STAMP/js/lib/. */
export const ROOT = new URL("../../../../", import.meta.url);
export const HAS_SERVER = !("site" in document.documentElement.dataset);

const outer = HAS_SERVER ? window : window.parent;
// A static host knows only files, so there the screen's path is the query.
const PAGES = HAS_SERVER ? ROOT.href : `${ROOT}?`;

/** @type {Pick<Location, "hash" | "href" | "hostname" | "search">} */
export const location = outer.location;
export const history = outer.history;

/** @param {string} path such as `review#match=ID`, or nothing for the home page */
export function pageUrl(path = "") {
  return path ? PAGES + path : ROOT.href;
}

/** This page's address without its fragment. */
export function barePage() {
  return location.href.split("#")[0];
}

/**
 * Go to another address. With `replace`, the way back skips this one.
 * @param {string} url
 */
export function go(url, { replace = false } = {}) {
  const detail = { url: new URL(url, location.href).href, replace };
  if (HAS_SERVER) outer.location[replace ? "replace" : "assign"](detail.url);
  else outer.dispatchEvent(new CustomEvent("go", { detail }));
}

/** Start this page again. */
export function reload() {
  if (HAS_SERVER) outer.location.reload();
  else outer.dispatchEvent(new Event("reload"));
}
