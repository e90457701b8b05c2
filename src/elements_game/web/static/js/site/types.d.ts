// What the parts of a site without a server say to each other.

/** As `publishing/listing.py` lists it. */
export type File = { path: string; bytes: number; integrity: string };

export type Python = { pyodide: string; runtime: File[]; core: File[]; engine: File[] };

/** What the build writes into index.html. */
export type Site = { python: Python; screens: string[]; server: unknown };

/** A request, as `browser/backend.py` takes it. */
export type Asked = {
  method: string;
  path: string;
  seat?: number | null;
  without_player?: boolean;
  language?: string;
  body?: unknown;
};

export type Answer = { status: number; body: unknown };

export type Status = {
  /** How far each stage has loaded, from 0 to 1. The core stays at 0.99 while Python starts. */
  core: number;
  engine: number;
  /** Whether a request or a bot waits for a stage. */
  awaited: "core" | "engine" | null;
  /** Whether a download has broken off, and is being tried again. */
  retrying: boolean;
  storage: "fine" | "full" | "refused";
  /** Whether every file is kept, so that no connection is needed. */
  offline: boolean;
};

export type ToWorker =
  | { start: { root: string; python: Python } }
  | { screen: string }
  | { id: number; asked: Asked };

export type FromWorker =
  | { id: number; answer: string }
  | { status: Partial<Status> }
  | { stored: "here" | "elsewhere" }
  | { fault: string }
  | { failed: string };

/** What the lasting document offers to a screen. Answers are JSON, which belongs to no frame. */
export type App = {
  ask(asked: Asked): Promise<string>;
  status: Status;
  installer: (Event & { prompt(): void }) | null;
};
