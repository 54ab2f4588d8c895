/**
 * The API's shapes that the pages of people and seasons share.
 * @typedef {import("../core/api.js").Api} Api
 * @typedef {{ id: string, name: string | null }} PersonRef
 * @typedef {{ wins: number, draws: number, losses: number }} Tally
 * @typedef {Tally & { player: PersonRef, rating: number, uncertainty: number, event_count: number,
 *   first_seen: string | null }} Person
 * @typedef {{ id: string, name: string, public: boolean, day: string, field: number, provisional: boolean,
 *   duplicate: boolean }} EventRef
 * @typedef {{ since: string | null, until: string | null, win: number, draw: number, loss: number }} Casual
 * @typedef {object} Rules
 * @property {{ taking_part: number, per_player_below: number, places: number[] }} points
 * @property {number | null} best
 * @property {Casual | null} casual
 * @property {"points" | "rating"} ranked_by
 * @typedef {Rules & { name: string, public: boolean, events: EventRef[] }} SeasonDraft
 * @typedef {SeasonDraft & { id: string, organiser: string }} Season
 * @typedef {object} Game
 * @property {string | null} tournament
 * @property {number | null} round
 * @property {string | null} game
 * @property {string} day
 * @property {"win" | "draw" | "loss"} result
 * @property {number} score
 * @property {number} place
 * @property {{ player: PersonRef, score: number }[]} opponents
 * @property {number} rating_before
 * @property {number} rating
 * @property {number} uncertainty
 * @property {string[]} lines
 */

export {};
