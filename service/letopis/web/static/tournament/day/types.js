/**
 * What the API tells of an event's day, as far as the pages use it.
 * @typedef {import("../../core/api.js").Api} Api
 * @typedef {{ id: string, name: string | null }} Named
 * @typedef {Named & { checked_in: boolean, dropped: boolean }} Player
 * @typedef {{ date: string | null, place: string | null, description: string | null, points_limit: number | null }} Details
 * @typedef {{ seconds_left: number, running: boolean }} Countdown
 * @typedef {{ hall: Countdown | null, tables: (Countdown & { table: number, paused: boolean })[] }} Clock
 * @typedef {{ player: Named, missions: string[], seq: number | null, sealed: boolean, points: number | null, over_limit: boolean, text: string | null }} ArmyList
 * @typedef {{ id: string, name: string, status: string, public: boolean, round: number, details: Details, sign_up_open: boolean, lists: string }} Tournament
 * @typedef {{ api: Api, id: string, path: string, changing: (request: Promise<any>) => Promise<any> }} Desk
 */

export {};
