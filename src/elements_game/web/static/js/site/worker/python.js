// Python, loaded in two stages: all that a match against `novice` needs, and then the engine.

import { download } from "./downloads.js";

/** @import { Python, Status } from "../types.js" */

/** @type {any} */
export let pyodide;
/** @type {Record<"load" | "answer" | "work", (json: string) => string | undefined>} */
let backend;

/**
 * @param {string} root
 * @param {Python} python
 * @param {(status: Partial<Status>) => void} report
 */
export async function startPython(root, python, report) {
  const files = [...python.runtime, ...python.core];
  const contents = await download(root, files, (share, retrying) =>
    report({ core: Math.min(share, 0.99), retrying }),
  );
  const indexURL = root + python.pyodide;
  const fetched = new Map(files.map(({ path }, index) => [root + path, contents[index]]));
  const typed = (/** @type {string} */ url, /** @type {string} */ type) =>
    new Blob([/** @type {ArrayBuffer} */ (fetched.get(url))], { type });
  const script = (/** @type {string} */ name) =>
    import(URL.createObjectURL(typed(indexURL + name, "text/javascript")));
  const [loader, runtime] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);

  // Pyodide would fetch its files itself, with no second try, and needs the right types for them.
  const { fetch } = globalThis;
  globalThis.fetch = async (url) => new Response(typed(`${url}`, "application/wasm"));
  // It would also wait for ever in a browser that refuses its code.
  const { instantiateStreaming } = WebAssembly;
  const refusal = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const made = instantiateStreaming(...given);
      made.catch(reject);
      return made;
    };
  });
  try {
    const loading = loader.loadPyodide({ indexURL, createPyodideModule: runtime.default });
    pyodide = await Promise.race([loading, refusal]);
  } finally {
    globalThis.fetch = fetch;
    fetched.clear();
  }
  unpack(contents.slice(python.runtime.length));
  backend = pyodide.pyimport("elements_game.browser.backend").Backend();
}

/** @param {ArrayBuffer[]} archives */
export function unpack(archives) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

/**
 * @param {keyof typeof backend} name a method of `Backend`
 * @param {unknown} value
 */
export function call(name, value) {
  return JSON.parse(backend[name](JSON.stringify(value)) ?? "null");
}
