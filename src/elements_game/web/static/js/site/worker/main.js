// The worker that answers in a server's place. It takes one short step at a time, in this order:
// a new request, a bot's move, the next search for a long answer, and one for the player's progress.

import { download } from "./downloads.js";
import { call, startPython, unpack } from "./python.js";
import { Store } from "./store.js";

/** @import { Answer, Asked, FromWorker, Python, Status, ToWorker } from "../types.js" */

/**
 * @typedef {object} Request
 * @property {number} id
 * @property {Asked} asked
 * @property {"new" | "long" | "engine"} turn what it waits for
 */

// Matches are reviewed only on the screens that show what comes of it, and never hold up a game.
const REVIEWING = ["me", "learn"];
const FULL = { status: 413, body: { key: "site.full" } };
const FAULT = { status: 500, body: {} };
const RETRY_MS = 5000;
// All that the home page asks. The answers are kept, so that it need not wait for Python.
const GREETING = ["session", "me/home"];

/** @type {Request[]} */
let requests = [];
let screen = "";
/** @type {string | null} The match on the screen, once the page has been sent its table. */
let match = null;
/** @type {Store} */
let store;
/** @type {BroadcastChannel} */
let tabs;
/** @type {ArrayBuffer[] | null} The second stage: null until it is here, and empty once unpacked. */
let engine = null;
let wake = () => {};
let news = false;
let noted = false;

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** @type {Partial<Status>} */
const told = {};

/** @param {Partial<Status>} status */
function report(status) {
  const changes = Object.entries(status)
    .map(([name, value]) => [
      name,
      typeof value === "number" ? Math.floor(value * 100) / 100 : value,
    ])
    .filter(([name, value]) => told[/** @type {keyof Status} */ (name)] !== value);
  Object.assign(told, Object.fromEntries(changes));
  if (changes.length) tell({ status: Object.fromEntries(changes) });
}

function stir() {
  news = true;
  wake();
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("start" in data) {
    run(data.start.root, data.start.python).catch((error) => tell({ failed: `${error}` }));
  } else if ("screen" in data) {
    [screen, match] = [data.screen, null];
    // What the last screen asked to have stored is still stored.
    requests = requests.filter(({ asked }) => asked.method !== "GET" && !/^study/.test(asked.path));
  } else {
    requests.push({ ...data, turn: "new" });
  }
  stir();
});

/**
 * @param {string} root
 * @param {Python} python
 */
async function run(root, python) {
  const name = `${new URL(root).pathname}elements`;
  store = new Store(name);
  tabs = new BroadcastChannel(name);
  tabs.onmessage = () => {
    tell({ stored: "elsewhere" });
    stir();
  };
  const starting = startPython(root, python, report);
  await store.open();
  report({ storage: store.refused ? "refused" : "fine" });
  /** @type {Record<string, Answer>} */
  const known = store.copy.size ? await store.note() : { session: { status: 200, body: null } };
  wake = () => greet(known ?? {});
  wake();
  await starting;
  call("load", Object.fromEntries(store.copy));
  report({ core: 1, awaited: null });
  noted = Boolean(known);

  const onProgress = (/** @type {number} */ share, /** @type {boolean} */ retrying) =>
    report({ engine: Math.min(share, 0.99), retrying });
  download(root, python.engine, onProgress).then((archives) => {
    engine = archives;
    for (const request of requests) request.turn = "new";
    report({ engine: 1, awaited: null });
    stir();
  });

  for (;;) {
    news = false;
    const busy = await step();
    await new Promise((resolve) => {
      wake = () => resolve(null);
      // Even then, messages get their turn.
      if (busy || news) setTimeout(wake);
    });
  }
}

/**
 * Before Python runs.
 * @param {Record<string, Answer>} known by path
 */
function greet(known) {
  for (const request of [...requests]) {
    if (Object.hasOwn(known, request.asked.path)) reply(request, known[request.asked.path]);
  }
  report({ awaited: requests.length ? "core" : null });
}

/** Whether there was something to do. */
async function step() {
  const next = (/** @type {Request["turn"]} */ turn) => requests.find((each) => each.turn === turn);
  const fresh = next("new");
  if (fresh) return serve(fresh);
  if (match && (await work({ match, reviews: false }))) return true;
  const long = next("long");
  if (long) return serve(long);
  if (!noted) return leaveGreeting();
  return REVIEWING.includes(screen) && work({ match: null, reviews: true });
}

async function leaveGreeting() {
  noted = true;
  const answers = GREETING.map((path) => [path, call("answer", { method: "GET", path })]);
  const good = answers.filter(([, answer]) => answer.status === 200);
  await store.leaveNote(Object.fromEntries(good)).catch(() => {});
  return true;
}

/** @param {Request} request */
async function serve(request) {
  const { needs_engine, again, writes: _, ...answer } = await perform("answer", request.asked);
  if (needs_engine) request.turn = "engine";
  else if (again) request.turn = "long";
  else reply(request, answer);
  const [, id] = /^matches\/(\w+)$/.exec(request.asked.path) ?? [];
  if (screen === `m/${id}`) match = id;
  return true;
}

/** @param {{match: string | null, reviews: boolean}} wish */
async function work(wish) {
  const { worked, status } = await perform("work", wish);
  if (status === FULL.status) setTimeout(stir, RETRY_MS);
  return Boolean(worked);
}

/**
 * @param {Request} request
 * @param {Answer} answer
 */
function reply(request, answer) {
  requests = requests.filter((each) => each !== request);
  tell({ id: request.id, answer: JSON.stringify(answer) });
}

/**
 * Call Python on the data as it stands, and store what it writes before anyone hears of it.
 * @param {"answer" | "work"} name
 * @param {unknown} value
 * @returns {Promise<any>}
 */
async function perform(name, value) {
  try {
    for (;;) {
      const changes = await store.read();
      if (Object.keys(changes).length) call("load", changes);
      const result = call(name, value);
      if (result.needs_engine && engine?.length) unpack(engine.splice(0));
      else {
        if (result.needs_engine && !engine) report({ awaited: "engine" });
        const stored = await keep(result.writes ?? {});
        if (stored !== "late") return stored === "full" ? FULL : result;
      }
    }
  } catch (error) {
    tell({ fault: `${error}` });
    return FAULT;
  }
}

/** @param {Record<string, string | null>} writes */
async function keep(writes) {
  if (!Object.keys(writes).length) return "stored";
  const outcome = await store.write(writes).then(
    (first) => (first ? "stored" : "late"),
    () => "full",
  );
  if (outcome === "stored") {
    noted = false;
    tabs.postMessage(null);
    tell({ stored: "here" });
  } else call("load", store.undoing(writes));
  if (!store.refused) report({ storage: outcome === "full" ? "full" : "fine" });
  return outcome;
}
