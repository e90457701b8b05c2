// Loads a module of the page in Node, which has no document and no server.

globalThis.document = { documentElement: { lang: "en", dataset: {} } };

/** Give the catalogue these entries. Call it before the first `load`. */
export function useTexts(catalogue) {
  globalThis.fetch = async () => Response.json(catalogue);
}

export function load(path) {
  return import(`../../src/elements_game/web/static/js/${path}`);
}
