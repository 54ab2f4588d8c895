// Compiled, never run: it shows that the generated types narrow by their tags and refuse what the service would.
import createClient from "openapi-fetch";
import type { components, paths } from "./letopis.js";

type Schemas = components["schemas"];

const client = createClient<paths>();

export async function concede(): Promise<string | null | undefined> {
  const { data: game } = await client.POST("/v1/games", { body: { mission: "football" } });
  if (!game) return undefined;
  const { data, error } = await client.POST("/v1/games/{game_id}/actions", {
    params: { path: { game_id: game.id } },
    body: { type: "concede", seat: "red" },
  });
  if (error?.type === "urn:letopis:problem:action-refusal") return error.rulings[0]?.clause;
  return data?.outcome?.winner;
}

export async function question(game_id: string, Prefer?: string): Promise<string | null> {
  const { data } = await client.POST("/v1/games/{game_id}/actions", {
    params: { path: { game_id }, header: { Prefer } },
    body: { type: "request_roll", seat: "red" },
  });
  return data && "pending" in data ? data.pending.question : null;
}

export const ofFile = () => client.POST("/v1/games", { body: { mission: "three-wells", options: { target: 12 } } });

export async function leader(tournament: string): Promise<[string | null, number] | undefined> {
  const { data: season } = await client.POST("/v1/seasons", { body: { name: "Year", tournaments: [tournament] } });
  if (!season) return undefined;
  const params = { path: { season_id: season.id } };
  const first = (await client.GET("/v1/seasons/{season_id}/standings", { params })).data?.items[0];
  return first && [first.player.name, first.rating];
}

export async function reachesTheChat(url: string): Promise<boolean> {
  const { data } = await client.POST("/v1/webhooks", { body: { url, format: "slack", types: ["game.scored"] } });
  const params = { path: { webhook_id: data?.id ?? "" } };
  return (await client.POST("/v1/webhooks/{webhook_id}/pings", { params })).data?.error === null;
}

export const mine = (external_id: string) => client.GET("/v1/games", { params: { query: { external_id } } });

export const toHit: Schemas["Action"] = { type: "roll_dice", seat: "red", label: "To hit", count: 10 };

export const headline = ({ table, text }: Schemas["Message"]): [number | null, string] => [table, text];

export function points(event: Schemas["Event"]): number {
  return event.type === "points_scored" ? event.points : 0;
}

export function score(message: Schemas["Message"]): Record<string, number> | undefined {
  return message.kind === "game" ? message.score : undefined;
}

export function carrier({ play }: Schemas["GameView"]): string | null {
  return play.mission === "football" ? play.carrier : null;
}

// @ts-expect-error A pass needs its receiver.
export const pass: Schemas["Action"] = { type: "pass", seat: "red", model: "R1" };

// @ts-expect-error No action says "I scored".
export const boast: Schemas["Action"] = { type: "score", seat: "red" };
