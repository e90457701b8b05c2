/** @type {Record<string, number>} The seconds for a move. The host says what is relaxed. */
export const paces = { quick: 60, relaxed: 600, day: 86_400, days: 3 * 86_400 };
