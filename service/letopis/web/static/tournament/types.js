// What the API says of a tournament, as far as the pages read it.

/**
 * @typedef {import("../core/api.js").Api} Api
 * @typedef {{ api: Api, id: string, path: string, changing: (request: Promise<any>) => Promise<any> }} Desk
 * @typedef {{ id: string, name: string, status: string, public: boolean, round: number, imported: boolean,
 *   details: Details, settings: Settings, sign_up_open: boolean, lists: string }} Tournament
 * @typedef {{ id: string, name: string | null }} Player
 * @typedef {Player & { checked_in: boolean, dropped: boolean }} Entrant
 * @typedef {{ number: number, players: Player[], status: string, game: string | null, source: string | null }} Table
 * @typedef {{ number: number, tables: Table[], byes: Player[], stage: string | null, cut: Cut | null }} Round
 * @typedef {{ date: string | null, place: string | null, description: string | null, points_limit: number | null }} Details
 * @typedef {{ seconds_left: number, running: boolean }} Countdown
 * @typedef {{ hall: Countdown | null, tables: (Countdown & { table: number, paused: boolean })[] }} Clock
 * @typedef {{ player: Player, missions: string[], seq: number | null, sealed: boolean, points: number | null, over_limit: boolean, text: string | null }} ArmyList
 * @typedef {{ margin: number, winner: number, loser: number }} Band
 * @typedef {{ points: string, win: number, draw: number, loss: number, bye?: number | null, places: number[],
 *   places_of_four?: number[], bands?: Band[], bye_score?: number, forfeit?: number }} Scoring
 * @typedef {{ id: string, title: string, scoring: Scoring }} Preset
 * @typedef {{ id: string, name: string, per: string, entered_by: string, least: number, most: number, weight: number,
 *   tiebreak?: number | null, tally?: string }} Extra
 * @typedef {{ id: string, name: string, formula: Record<string, number>, scaled: boolean, exclusive: boolean }} Award
 * @typedef {{ size: number, after: number, third_place: boolean, drawn_game: string }} CutPlan
 * @typedef {{ rounds: object[], scoring: Scoring, tiebreaks: string[], remainder: string, extras?: Extra[],
 *   awards?: Award[], cut?: CutPlan, vary_tables?: boolean }} Settings
 * @typedef {Omit<CutPlan, "after">} Cut
 * @typedef {{ extra: string, player: Player, round: number | null, value: number,
 *   marks: { by: Player | null, value: number }[] }} Score
 */

export {};
