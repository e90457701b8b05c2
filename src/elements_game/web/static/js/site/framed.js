// Runs before a screen is drawn, to give it the colours of the document around it, and to tell
// that document of any file that does not come.
{
  const root = document.documentElement;
  if (frameElement) {
    root.dataset.theme = parent.document.documentElement.dataset.theme;
    const miss = () => parent.dispatchEvent(new Event("missed"));
    addEventListener("error", (event) => event instanceof ErrorEvent || miss(), { capture: true });
  } else {
    // A link within the screen was opened in a tab of its own.
    const { pathname, hash } = window.location;
    const name = pathname.replace(/.*\/|\.html$/g, "");
    window.location.replace(`../../../../${name === "home" ? "" : `?${name}`}${hash}`);
  }
}
