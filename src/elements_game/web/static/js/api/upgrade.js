import { history, reload } from "../lib/address.js";

// After an upgrade of the server, a page that is still open loads itself again.

/** This file is at static/STAMP/js/api/. */
const STAMP = import.meta.url.split("/").at(-4);
const CHECK_MS = 1000;
const BUSY = "dialog[open], .working, input[type=text]:focus, textarea:focus";

let outdated = false;

/** @param {Response} answer */
export function noticeUpgrade(answer) {
  const stamp = answer.headers.get("Elements-Stamp");
  // While processes of two versions answer, one reload for each must do.
  if (outdated || !stamp || stamp === STAMP || history.state?.reloadedFor === stamp) return;
  outdated = true;
  const timer = setInterval(() => {
    if (document.querySelector(BUSY)) return;
    history.replaceState({ ...history.state, reloadedFor: stamp }, "");
    reload();
  }, CHECK_MS);
  // A reload would stop the way to another page.
  addEventListener("beforeunload", () => clearInterval(timer));
  addEventListener("pageshow", ({ persisted }) => persisted && reload());
}
