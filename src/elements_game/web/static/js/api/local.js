// Requests on a site without a server, where the Python in the lasting document answers.

/** @import { App } from "../site/types.js" */

/** @returns {App} */
export function app() {
  return /** @type {Window & {elements: App}} */ (window.parent).elements;
}

/**
 * As `fetch` would answer.
 * @param {string} method
 * @param {string} path below api/
 * @param {Record<string, string>} headers
 * @param {unknown} body
 */
export async function fetchLocally(method, path, headers, body) {
  const json = await app().ask({
    method,
    path,
    seat: "Elements-Seat" in headers ? Number(headers["Elements-Seat"]) : null,
    without_player: headers["Elements-Page"] === "without-player",
    language: document.documentElement.lang,
    body: body instanceof Blob ? await base64(body) : (body ?? null),
  });
  const { status, body: content } = JSON.parse(json);
  if (status === 204) return new Response(null, { status });
  if (typeof content === "string") return new Response(content, { status });
  return Response.json(content, { status });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file.slice());
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = reject;
  });
}
