// The notice in a page's place. It imports nothing, since nothing else may be at hand.

const RETRY_MS = 3000;

async function retry() {
  const answer = await fetch(new URL("../../../../../healthz", import.meta.url)).catch(() => null);
  if (answer?.ok) window.location.reload();
}

setInterval(() => document.hidden || retry(), RETRY_MS);
addEventListener("online", retry);
document.querySelector("button")?.addEventListener("click", () => window.location.reload());
