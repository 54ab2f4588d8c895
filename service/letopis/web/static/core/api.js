// The public API, as one token sees it.

import { h } from "./dom.js";
import { language } from "./language.js";

const PATIENCE_MS = 30_000;
const SLOWEST_BYTES_PER_MS = 100;
const BUSY_TRIES = 4;
const KEPT_MS = 60_000;

export const isOfficial = (token) => ["admin", "organiser", "judge"].includes(token?.role);

/** A problem that the service answered with. Status 0 means that no answer came. */
export class ApiError extends Error {
  constructor(status, problem = {}) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
    // "file" is the API's name for an upload, and no field of a form.
    this.detail = problem.detail?.replace(/^file: (.)/, (_, first) => first.toUpperCase());
    this.code = problem.code;
    this.type = problem.type?.split(":").pop();
    this.transient = status === 0 || status === 429 || status >= 500;
  }
}

/** Something that the reader must put right before a request is made. Its message is in their language. */
export class Mistake extends Error {}

/** An idempotency key. Plain http has no `crypto.randomUUID`. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A path with those members of `query` that have a value. */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A large file gets longer, to be sent and checked. */
function patience(body) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS + (body instanceof Blob ? body.size / SLOWEST_BYTES_PER_MS : 0));
  return controller.signal;
}

/** Gives the content back. @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return content;
}

function unanswered() {
  throw new ApiError(0);
}

export class Api {
  #unansweredKeys = new Map();

  /** `token` is the answer of /v1/tokens/self with its `secret`, or null. `onRejected` hears of a 401. */
  constructor(token = null, onRejected = () => {}) {
    this.token = token;
    this.onRejected = onRejected;
    this.official = isOfficial(token);
    this.organiser = this.official && token.role !== "judge";
  }

  /** The response, if it is a success. A file or a text goes as it is, and any other body as JSON. */
  async send(method, path, { query, body, headers, cache, signal = patience(body) } = {}, tries = BUSY_TRIES) {
    const json = typeof body === "object" && !(body instanceof Blob);
    const response = await fetch(address(path, query), {
      method,
      cache,
      signal,
      body: json ? JSON.stringify(body) : body,
      headers: {
        "Accept-Language": language,
        ...(json && { "Content-Type": "application/json" }),
        ...(this.token && { Authorization: `Bearer ${this.token.secret}` }),
        ...headers,
      },
    }).catch(unanswered);
    if (response.ok) return response;
    if (response.status === 401) this.onRejected();
    const error = new ApiError(response.status, await response.json().catch(() => ({})));
    if (error.code !== "request.allowance_spent" || tries === 1) throw error;
    const seconds = Number(response.headers.get("Retry-After")) * (0.5 + Math.random());
    await new Promise((resume) => setTimeout(resume, seconds * 1000));
    return this.send(method, path, { query, body, headers, cache, signal }, tries - 1);
  }

  async #json(method, path, options) {
    const response = await this.send(method, path, options);
    return response.status === 204 ? null : response.json().catch(unanswered);
  }

  get(path, query) {
    return this.#json("GET", path, { query });
  }

  /** The items of every page of a list. */
  async all(path, query = {}) {
    const { items, next } = await this.get(path, { ...query, limit: 1000 });
    return next ? items.concat(await this.all(path, { ...query, after: next })) : items;
  }

  /** A request that is made again after its answer was lost carries the same key, so it is done once. */
  async post(path, body = {}, { key, query, headers } = {}) {
    const request = JSON.stringify([path, query, body instanceof Blob ? [body.name, body.size] : body]);
    key ??= this.#unansweredKeys.get(request) ?? newKey();
    this.#unansweredKeys.delete(request);
    try {
      return await this.#json("POST", path, { query, body, headers: { "Idempotency-Key": key, ...headers } });
    } catch (error) {
      if (error.transient) this.#unansweredKeys.set(request, key);
      throw error;
    }
  }

  patch(path, body) {
    return this.#json("PATCH", path, { body });
  }

  delete(path) {
    return this.#json("DELETE", path);
  }

  async text(path, query, cache = "default") {
    return (await this.send("GET", path, { query, cache })).text().catch(unanswered);
  }

  /** Saves an answer as a file, however long that takes. A plain link could not carry the token. */
  async download(path, query, filename) {
    const response = await this.send("GET", path, { query, signal: new AbortController().signal });
    return saveFile(await response.blob().catch(unanswered), filename);
  }
}
