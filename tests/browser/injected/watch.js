// Runs first on every page in Firefox and WebKit, whose driver has no log of the console.
{
  // Leaving a page breaks off its requests, which is no fault.
  let leaving = false;
  addEventListener("beforeunload", () => {
    leaving = true;
  });
  // Problems are stored, so that they outlast the page.
  const note = (problem) => {
    if (leaving) return;
    sessionStorage.problems = `${sessionStorage.problems ?? ""}${location.pathname}: ${problem}\n`;
  };
  addEventListener(
    "error",
    ({ message, filename, target }) =>
      note(message ? `${message} in ${filename}` : `${target.src ?? target.href} did not load`),
    { capture: true },
  );
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    note(`${violatedDirective} blocked ${blockedURI}`),
  );
  console.error = (...said) => note(said.join(" "));

  // Both browsers are set to reduce motion, which a test can hide from the page's scripts.
  if (sessionStorage.moving) {
    const ask = matchMedia;
    window.matchMedia = (query) => ask(query.includes("reduced-motion") ? "not all" : query);
  }
  localStorage["elements.settings"] ??= JSON.stringify({ version: 1, quick: true });
}
