/** "Since you were here". The server knows when that was because a page tells it so as its reader leaves. */

import { attempt, posting, randomHex, request } from "./api.js";
import { showTimes } from "./clock.js";
import { kept, onClick, one, parse } from "./dom.js";

/** A page that was hidden for less has not been left. */
const AWAY_MS = 5 * 60_000;
/** Within this, a reloaded page could ask before its own leaving has arrived. */
const RELOAD_MS = 1500;
const LEFT_AT = `${location.pathname} left`;

/** @param {HTMLElement} table */
export function startSince(table) {
  const card = one("#since", HTMLElement);
  const hasPlace = () => document.querySelector("button.room[data-voice]") !== null;
  let [isCaughtUp, hiddenAt] = [false, 0];

  function beHere() {
    // A page with no line has not shown what has happened.
    if (!isCaughtUp || !hasPlace() || table.dataset.connected === "false") return;
    kept("sessionStorage", LEFT_AT, String(Date.now()));
    void attempt(`${location.pathname.replace(/^\/t\//, "/api/v1/tables/")}/presence`, posting({}, randomHex()));
  }

  async function ask() {
    isCaughtUp = !hasPlace() || Date.now() - Number(kept("sessionStorage", LEFT_AT)) < RELOAD_MS;
    const answer = isCaughtUp ? null : await request(`${table.dataset.url}/since`).catch(() => null);
    if (!answer) return beHere();
    card.replaceChildren(...parse(answer.html));
    showTimes(card);
    isCaughtUp = !card.firstChild;
    beHere();
  }

  onClick("#since button", ({ id }) => {
    // Whoever goes to the chat may come back for the rest.
    if (id === "caught-up") card.replaceChildren();
    card.querySelector("[data-unread]")?.remove();
    isCaughtUp = true;
    beHere();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      hiddenAt = Date.now();
      beHere();
    } else if (hiddenAt && Date.now() - hiddenAt > AWAY_MS) void ask();
  });
  if (document.hidden) hiddenAt = 1;
  else void ask();
}

/** What it says is wanted may no longer be. */
export function dropSince() {
  one("#since", HTMLElement).querySelector("[data-wanted]")?.remove();
}
