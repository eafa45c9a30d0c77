// One table and its people, through the API.

import { randomUUID } from "node:crypto";

/** @typedef {Record<string, any>} Json */

const NAMES = ["Ada", "Björn", "Chidi", "Dolores", "Eun-ji", "Farid", "Grażyna", "Hamish", "Inés"];
/** A GIF of one pixel. */
const PICTURE = Buffer.from("R0lGODlhAQABAIAAAMwzAAAAACwAAAAAAQABAAACAkQBADs=", "base64");

/** The first answer that a field allows. @param {Json} field @param {Json} given @returns {unknown} */
function firstAnswer(field, given) {
  const taken = (field.differs_from ?? []).map((/** @type {string} */ name) => given[name]);
  const values = valuesOf(field).filter((value) => !taken.includes(value));
  if (field.kind === "pick_one") return values[0];
  if (field.kind === "pick_several") return values.slice(0, Math.max(field.min, 1));
  if (field.kind === "split") return { [values[0]]: field.points };
  if (field.kind === "number") return field.min;
  if (field.kind === "random") return randomUUID().slice(0, 8);
  return field.kind === "text" ? `${field.label}: “so” & <so>`.slice(0, field.max_length) : [];
}

/** @param {Json | undefined} field @returns {any[]} */
export const valuesOf = (field) => (field?.choices ?? []).map((/** @type {Json} */ choice) => choice.value);

export class Table {
  id = "";
  /** @type {Record<string, string>} By viewer: `spectator`, `host`, or a seat's number. */
  tokens = { spectator: "" };
  /** @type {Json[]} Requests with an idempotency key, and their answers. */
  retries = [];
  /** @type {string[]} */
  pictures = [];
  actions = 0;

  /** @param {string} url @param {string} game @param {string} stage */
  constructor(url, game, stage) {
    this.url = url;
    this.game = game;
    this.stage = stage;
    this.name = `${game}-${stage}`;
  }

  /** @param {string} url @param {string} game @param {string} stage @param {string} id @param {Json} tokens */
  static adopt(url, game, stage, id, tokens) {
    return Object.assign(new Table(url, game, stage), { id, tokens });
  }

  /** @param {Json} request @param {number} players @param {boolean} [hostPlays] */
  async open(request, players, hostPlays = false) {
    const body = JSON.stringify({ game: this.game, title: `The ${this.stage} table`, ...request });
    const made = await (await fetch(`${this.url}/api/v1/tables`, { method: "POST", body })).json();
    if (!made.id) throw new Error(`${this.name}: ${made.detail}`);
    this.id = made.id;
    this.tokens.host = made.host_token;
    for (let n = 0; n < players; n++) await this.join(hostPlays && n === 0 ? "host" : "spectator");
  }

  get seats() {
    return Object.keys(this.tokens).filter((who) => Number(who));
  }

  /** @param {string} [who] */
  async join(who = "spectator") {
    const name = NAMES[Math.max(0, ...this.seats.map(Number))];
    const { seat, token } = await this.post(who, "seats", { name }, this.seats.length === 1);
    this.tokens[seat] = token;
    return String(seat);
  }

  /** @param {string | number} who @param {string} route @param {RequestInit} [init] */
  fetch(who, route, init = {}) {
    const headers = new Headers(init.headers);
    if (this.tokens[who]) headers.set("authorization", `Bearer ${this.tokens[who]}`);
    return fetch(`${this.url}/api/v1/tables/${this.id}/${route}`, { ...init, headers });
  }

  /**
   * @param {string | number} who @param {string} route @param {Json} request
   * @param {boolean} [keyed] Whether to keep it for the tests to send again.
   * @returns {Promise<Json>}
   */
  async post(who, route, request, keyed = false) {
    const [key, body] = [randomUUID(), JSON.stringify(request)];
    const response = await this.fetch(who, route, {
      method: "POST",
      body,
      headers: keyed ? { "idempotency-key": key } : {},
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${this.name}: ${who} sent ${body} to ${route}: ${answer.detail}`);
    if (keyed) this.retries.push({ who: String(who), route, key, body, answer });
    return answer;
  }

  /** @param {string | number} [who] @returns {Promise<Json>} */
  async view(who = "spectator") {
    return (await this.fetch(who, "view")).json();
  }

  async isOver() {
    return (await this.view()).status === "finished";
  }

  /** @param {string | number} who @param {string} type @returns {Promise<Json | undefined>} */
  async prompt(who, type) {
    return (await this.view(who)).prompts.find((/** @type {Json} */ prompt) => prompt.type === type);
  }

  /** @param {string | number} who @param {string} type @param {string} name */
  async choices(who, type, name) {
    return valuesOf((await this.prompt(who, type))?.fields.find((/** @type {Json} */ field) => field.name === name));
  }

  /**
   * Answers a prompt if it is offered. A required field that is not given gets its first answer.
   * @param {string | number} who @param {string} type @param {Json} [given]
   */
  async may(who, type, given = {}) {
    const prompt = await this.prompt(who, type);
    if (!prompt) return false;
    /** @type {Json} */
    const action = { type, ...given };
    for (const field of prompt.fields) if (field.required) action[field.name] ??= firstAnswer(field, action);
    await this.post(who, "actions", action, this.actions++ % 100 === 0);
    return true;
  }

  /** @param {string | number} who @param {string} type @param {Json} [given] */
  async does(who, type, given) {
    if (await this.may(who, type, given)) return;
    const { phase, prompts } = await this.view(who);
    const offered = new Set(prompts.map((/** @type {Json} */ prompt) => prompt.type));
    throw new Error(`${this.name}: in ${phase}, ${who} cannot ${type}, but only ${[...offered]}`);
  }

  /** The first seat that is offered it does it, and is returned. @param {string} type @param {Json} [given] */
  async someone(type, given) {
    for (const seat of this.seats) if (await this.may(seat, type, given)) return seat;
    return undefined;
  }

  /** @param {string} type @param {Json} [given] */
  async everyone(type, given) {
    for (const seat of this.seats) await this.may(seat, type, given);
  }

  /** The host ends the phase, with consent if that is needed. */
  async advance() {
    if (await this.may("host", "advance")) return;
    await this.does("host", "propose_advance");
    await this.everyone("consent");
  }

  /** @param {string | number} who @returns {Promise<string>} */
  async upload(who) {
    const { id } = await (await this.fetch(who, "pictures", { method: "POST", body: PICTURE })).json();
    this.pictures.push(id);
    return id;
  }

  /** A snapshot is stored at every 200th entry. This passes the time until one holds the present state. */
  async snapshot() {
    for (let n = 0; n < 100; n++) {
      for (const type of ["pause", "resume"]) await this.post("host", "actions", { type });
    }
  }

  /** Everyone writes in the table's room and in some of their others. @param {string} words */
  async talk(words) {
    for (const who of [...this.seats, "host"]) {
      const rooms = (await this.view(who)).rooms.filter((/** @type {Json} */ room) => room.writable);
      const secret = rooms.filter((/** @type {Json} */ room) => room.private);
      const open = rooms.filter((/** @type {Json} */ room) => room.id === "table" || room.title === "Main Podium");
      for (const room of [...open, ...secret.slice(0, 2)]) {
        await this.post(who, `rooms/${room.id}/messages`, { text: `${words}, @Ada: *${who}* in ${room.title} 🗡` });
      }
    }
  }
}
