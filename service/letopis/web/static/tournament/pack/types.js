// What the API says of an event pack, as far as the pages read it.

/**
 * @typedef {import("../../core/api.js").Api} Api
 * @typedef {{ id: string, name: string | null }} Player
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
 * @typedef {{ id: string, status: string, round: number, imported: boolean, settings: Settings }} Tournament
 * @typedef {{ number: number, players: Player[], status: string }} Table
 * @typedef {Omit<CutPlan, "after">} Cut
 * @typedef {{ api: Api, path: string, changing: (request: Promise<unknown>) => Promise<unknown> }} Desk
 * @typedef {{ number: number, tables: Table[], byes: Player[], stage: string | null, cut: Cut | null }} Round
 * @typedef {{ extra: string, player: Player, round: number | null, value: number,
 *   marks: { by: Player | null, value: number }[] }} Score
 */

export {};
