// The notice in a page's place. It imports nothing, since nothing else may be at hand.

const RETRY_MS = 3000;

async function retry() {
  const answer = await fetch(new URL("../../../../../healthz", import.meta.url)).catch(() => null);
  if (answer?.ok) window.location.reload();
}

setInterval(() => document.hidden || retry(), RETRY_MS);
addEventListener("online", retry);
document.querySelector("button")?.addEventListener("click", () => window.location.reload());

// The site that needs no server is offered once all of it is on this device.
const solo = /** @type {HTMLAnchorElement} */ (document.getElementById("solo"));
const kept = await navigator.serviceWorker.getRegistration(solo.href);
if (kept?.scope === solo.href && kept.active) {
  solo.hidden = false;
  document.querySelector("button")?.classList.remove("primary");
}
