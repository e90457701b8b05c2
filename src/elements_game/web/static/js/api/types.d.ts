// The server's payloads: all that are generated, and a few more names for them.

import type { DatedSummary, MatchView, Route, Table } from "./schema.js";

export type * from "./schema.js";

/** A position or a record, as the study routes lay it out. */
export type StudyTable = Table;

/** All that the table can draw. */
export type TableView = MatchView | Table;

/** Anything that says how a match stands. */
export type Standing = TableView | DatedSummary;

/** Whether a path is one of a route's, whose `*` stands for any one segment. */
type Fits<Path, Pattern> = Pattern extends `${infer Head}/${infer Tail}`
  ? Path extends `${infer First}/${infer Rest}`
    ? [Fits<First, Head>, Fits<Rest, Tail>] extends [true, true]
      ? true
      : false
    : false
  : Path extends `${string}/${string}`
    ? false
    : Pattern extends "*" | Path
      ? true
      : false;

type WithoutQuery<Path> = Path extends `${infer Bare}?${string}` ? Bare : Path;

type Among<Each, Verb, Path> = Each extends { method: Verb; path: infer Pattern }
  ? true extends Fits<Path, Pattern>
    ? Each
    : never
  : never;

export type Method = Route["method"];

/** The route that a request takes, with its `body` and its `answer`. */
export type RouteOf<Verb, Path> = Extract<Among<Route, Verb, WithoutQuery<Path>>, Route>;

/** The path itself, if the server has such a route. */
export type Known<Verb, Path> = [RouteOf<Verb, Path>] extends [never] ? "no such route" : Path;
