// Runs before the lasting document is drawn. It is plain enough for a browser too old for the rest.
{
  const root = document.documentElement;
  const cookie = (/** @type {string} */ name) =>
    (new RegExp(`(?:^|; )elements_${name}=(\\w+)`).exec(document.cookie) || [])[1];
  const languages = `${root.dataset.languages}`.split(" ");
  const wishes = navigator.languages.map((each) => each.slice(0, 2).toLowerCase());
  root.lang = [cookie("language"), ...wishes].find((each) => languages.includes(each)) || root.lang;
  root.dataset.theme = cookie("theme") || "system";
  const able =
    "WebAssembly" in window && "popover" in root && CSS.supports("color: light-dark(red, red)");
  if (!able) root.dataset.trouble = "unable";

  // A file did not come: the connection went before all was kept, or the host has moved on.
  const RETRY_MS = 3000;
  const miss = () => {
    if (root.dataset.trouble) return;
    root.dataset.trouble = "offline";
    setInterval(() => {
      fetch("./", { cache: "no-store" }).then(
        (answer) => answer.ok && window.location.reload(),
        () => {},
      );
    }, RETRY_MS);
  };
  addEventListener("missed", miss);
  addEventListener("error", (event) => event instanceof ErrorEvent || miss(), { capture: true });
}
