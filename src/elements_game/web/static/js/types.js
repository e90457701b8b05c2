// The server's payloads, as far as the page reads them. Pairs are by seat.

/** @typedef {{key: string, params?: Record<string, unknown>}} Reason */
/** @typedef {{move: string, seat: number, card: number | null, limit: number}} Made */

/**
 * @typedef {object} Option One of the ten moves, with what would follow it or what forbids it.
 * @property {string} move
 * @property {boolean} legal
 * @property {Reason | null} why
 * @property {number | null} total
 * @property {number | null} limit
 */

/** @typedef {{unseen: number[], totals: {total: number, chance: number}[]}} Counter */

/**
 * @typedef {object} FinishedRound
 * @property {number} number
 * @property {number} starter
 * @property {Made[]} moves
 * @property {number} limit
 * @property {number[]} hand_sizes
 * @property {number} winner
 * @property {number} points
 * @property {"fold" | "higher" | "tie" | "over"} reason
 * @property {number} ended_by
 * @property {(number[] | null)[]} hands
 * @property {(number | null)[]} totals
 * @property {number[]} score
 */

/**
 * @typedef {object} Standing What a view and a summary share.
 * @property {string} id
 * @property {number | null} seat
 * @property {"waiting" | "playing" | "over"} status
 * @property {string} opponent
 * @property {(string | null)[]} names
 * @property {number} target
 * @property {number[]} score
 * @property {number | null} turn
 * @property {number | null} winner
 */

/**
 * @typedef {object} Play
 * @property {number} round
 * @property {number} starter
 * @property {Made[]} moves
 * @property {number[]} hand_sizes
 * @property {number[] | null} hand
 * @property {Option[]} options
 * @property {Counter | null} counter
 * @property {FinishedRound[]} rounds
 */

/** @typedef {Standing & Play} TableView All that the table needs. */

/**
 * @typedef {object} Hosting
 * @property {number} version
 * @property {"points" | "resigned" | "claimed" | null} ending
 * @property {number | null} waiting_for
 * @property {boolean} seat_open
 * @property {number | null} expires_at
 * @property {boolean} bot_preparing
 * @property {boolean} stand_in
 * @property {{id: string, by: number} | null} rematch
 * @property {number | null} claim_at
 * @property {boolean} can_claim
 * @property {boolean} can_remove
 */

/** @typedef {TableView & Hosting} View */
/** @typedef {Standing & {can_remove: boolean, updated_at: number}} Summary */
/** @typedef {{id: string, token: string, other_token: string | null}} Ticket */

/**
 * @typedef {object} Server
 * @property {string[]} bots
 * @property {boolean} loopback_only
 * @property {string | null} lan_url
 * @property {string | null} public_url
 * @property {{summaries: number, ping_seconds: number, claim_seconds: number}} limits
 */

export {};
