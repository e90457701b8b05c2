// Fetches Python's files, until they have come whole. The service worker finds them in its cache.

/** @import { File } from "../types.js" */

const PAUSES_MS = [500, 1000, 2000, 5000];
const SILENCE_MS = 20_000;

/**
 * @param {string} root
 * @param {File[]} files
 * @param {(share: number, retrying: boolean) => void} onProgress
 */
export async function download(root, files, onProgress) {
  const shelf = await globalThis.caches?.open(`${root} files`).catch(() => undefined);
  const whole = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const received = files.map(() => 0);
  /** @type {Set<File>} */
  const broken = new Set();
  const report = () => onProgress(received.reduce((a, b) => a + b) / whole, broken.size > 0);

  return Promise.all(
    files.map(async (file, index) => {
      const key = `${root}${file.path}?${file.integrity}`;
      const count = (/** @type {number} */ bytes) => {
        received[index] = Math.min(bytes, file.bytes);
        broken.delete(file);
        report();
      };
      const kept = await shelf
        ?.match(key)
        .then((answer) => answer?.arrayBuffer())
        .catch(() => {});
      for (let tries = 0; !kept; tries++) {
        const content = await fetchWhole(root, file, tries > 0, count).catch(() => null);
        if (content) {
          // Without room for it, the file still serves this visit.
          await shelf?.put(key, new Response(content)).catch(() => {});
          return content;
        }
        broken.add(file);
        report();
        await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries] ?? PAUSES_MS.at(-1)));
      }
      count(file.bytes);
      return kept;
    }),
  );
}

/**
 * `fetch` could check the hash itself, but would then tell nothing of its progress.
 * @param {string} root
 * @param {File} file
 * @param {boolean} again
 * @param {(bytes: number) => void} count
 */
async function fetchWhole(root, { path, bytes, integrity }, again, count) {
  const stop = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), SILENCE_MS);
  };
  wait();
  const cache = again ? "reload" : "default";
  const { ok, body } = await fetch(root + path, { cache, signal: stop.signal });
  if (!ok || !body) throw new Error(`${path} was refused`);
  const [content, reader] = [new Uint8Array(bytes), body.getReader()];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    content.set(chunk.value, size);
    size += chunk.value.length;
    count(size);
    wait();
  }
  if (size < bytes || !(await hasHash(content, integrity))) throw new Error(`${path} is damaged`);
  return content.buffer;
}

/**
 * @param {Uint8Array<ArrayBuffer>} content
 * @param {string} integrity
 */
async function hasHash(content, integrity) {
  // Plain HTTP has no hashes, so there the size must do.
  if (!crypto.subtle) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}
