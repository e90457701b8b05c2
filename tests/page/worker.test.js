// The server's service worker, with stand-ins for what only a proxy, a push service or Safari does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { runInNewContext } from "node:vm";

const ROOT = "https://club.example/game/";
const SITE = { stamp: "1", notice: '<a href="./">No connection</a>', files: [], icon: "./a.png" };
const SCRIPT = readFileSync(
  new URL("../../src/elements_game/web/static/js/worker.js", import.meta.url),
  "utf8",
).replace('JSON.parse("{}")', JSON.stringify(SITE));

/** Gives a function that sends the worker an event, and waits for what comes of it. */
function start({ fetch, windows = [], ...registration }) {
  const listeners = {};
  const self = {
    registration: { scope: ROOT, ...registration },
    clients: { matchAll: async () => windows },
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
  };
  runInNewContext(SCRIPT, { self, fetch, Response, URL });
  return (name, event) =>
    new Promise((done) => listeners[name]({ ...event, respondWith: done, waitUntil: done }));
}

for (const [status, headers, shown] of [
  [502, {}, "notice"],
  [503, {}, "notice"],
  [504, {}, "notice"],
  [401, {}, "answer"],
  [503, { "Elements-Stamp": "1" }, "answer"],
]) {
  test(`a page's ${status} with ${JSON.stringify(headers)} shows the ${shown}`, async () => {
    const send = start({ fetch: async () => new Response("answer", { status, headers }) });
    const page = await send("fetch", { request: { mode: "navigate", url: `${ROOT}m/abc` } });
    const notice = `<a href="${ROOT}">No connection</a>`;
    assert.equal(await page.text(), shown === "notice" ? notice : "answer");
  });
}

for (const key of ["KEY", null]) {
  test(`an ended subscription is ${key ? "made again" : "left, if alerts are off"}`, async () => {
    const sent = [];
    const send = start({
      fetch: async (url, { method, body }) => {
        if (method) sent.push([method, url, JSON.parse(body)]);
        return Response.json({ key });
      },
      pushManager: { getSubscription: async () => null, subscribe: async (asked) => asked },
    });
    await send("pushsubscriptionchange");
    const made = { userVisibleOnly: true, applicationServerKey: key };
    assert.deepEqual(sent, key ? [["PUT", `${ROOT}api/me/alerts`, made]] : []);
  });
}

test("a match has one alert where tags replace nothing, and none while it is in view", async () => {
  const shown = new Set();
  const send = start({
    windows: [{ url: `${ROOT}m/open#seat=1`, focused: true }],
    showNotification: async (_, { body, tag }) => {
      const alert = { body, tag, close: () => shown.delete(alert) };
      shown.add(alert);
    },
    getNotifications: async ({ tag }) => [...shown].filter((alert) => alert.tag === tag),
  });
  for (const [body, link] of ["m/one", "m/two", "m/one", "m/open"].entries()) {
    await send("push", { data: { json: () => ({ title: "Elements", body, link }) } });
  }
  assert.deepEqual(
    [...shown].map(({ body }) => body),
    [1, 2],
  );
});
