// The study routes' payloads, as far as the pages read them.

/** @import { TableView } from "../types.js" */

/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/**
 * @typedef {object} Choice A legal move, as the coach sees it.
 * @property {string} move
 * @property {string} name
 * @property {number} chance
 * @property {number} share
 * @property {number} loss
 * @property {Grade} grade
 * @property {{text: string, proved: boolean}} reason
 */

/**
 * @typedef {object} Advice
 * @property {string} move
 * @property {number} limit
 * @property {Choice[]} choices best first
 * @property {{total: number, chance: number}[]} opponent_totals
 */

/** @typedef {{index: number, move: string, grade: Grade, loss: number, advice: Advice}} Graded */
/** @typedef {{luck: number, chances: number[], moves: Graded[]}} RoundReview */

/** @typedef {TableView & {dealt: number[], pile: number[], rounds: {dealt: number[]}[]}} StudyTable */
/** @typedef {{table: StudyTable, replies: string[]}} Board */

/**
 * @typedef {object} Position
 * @property {string} hand
 * @property {string} moves
 * @property {number} starter
 * @property {number[]} score
 * @property {number} target
 */

export {};
