// The server's payloads: all that are generated, and a few more names for them.

import type { DatedSummary, MatchView, Position, Table } from "./schema.js";

export type * from "./schema.js";

/** A position with nothing left to its defaults. */
export type WholePosition = Required<Position> & { starter: number };

/** A position or a record, as the study routes lay it out. */
export type StudyTable = Table;

/** All that the table can draw. */
export type TableView = MatchView | Table;

/** Anything that says how a match stands. */
export type Standing = TableView | DatedSummary;
