// The server's payloads: all that are generated, and a few more names for them.

import type { DatedSummary, MatchView, Table } from "./schema.js";

export type * from "./schema.js";

/** A position or a record, as the study routes lay it out. */
export type StudyTable = Table;

/** All that the table can draw. */
export type TableView = MatchView | Table;

/** Anything that says how a match stands. */
export type Standing = TableView | DatedSummary;
