/** The line to the server, which mends itself. */

import { NEW_COOKIE } from "./api.js";
import { isolated } from "./hooks.js";
import { versions } from "./morph.js";

/** The server speaks at least every 25 seconds. */
const LONGEST_SILENCE_MS = 60_000;
const LONGEST_PAUSE_MS = 4000;
/** A page that was hidden for longer may have lost its line without being told. */
const NAP_MS = 5000;
/** The page begins by saying which parts it has. Any beyond this are sent to it again. */
const LONGEST_GREETING = 32_000;
/** The server closes the socket with this when the device has been cut off. */
const CUT_OFF = 4001;

/**
 * @typedef {{type: "hello", now: number, version: string, parts: string[]}
 *   | {type: "parts", parts: string[]}
 *   | {type: "notice", html: string}
 *   | {type: "message", room: string, html: string}
 *   | {type: "pulse", now: number}} Update
 */

/**
 * @param {string} path
 * @param {(update: Update) => void} receive
 * @param {(connected: boolean) => void} report
 */
export function follow(path, receive, report) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;
  let hiddenAt = 0;

  /** @param {number} ms */
  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = window.setTimeout(connect, ms);
  }

  function connect() {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}?resume`);
    socket.onopen = () => socket?.send(versions().slice(0, LONGEST_GREETING));
    reconnectIn(LONGEST_SILENCE_MS / 4);
    socket.onmessage = ({ data }) => {
      failures = 0;
      reconnectIn(LONGEST_SILENCE_MS);
      isolated(() => receive(JSON.parse(data)));
      report(true);
    };
    socket.onclose = ({ code }) => {
      // Leaving also takes the secrets off the screen.
      if (code === CUT_OFF) return location.replace("/recover");
      // One stumble is mended before anyone need hear of it.
      if (failures > 0) report(false);
      if (failures === 1) void leaveIfDeleted();
      reconnectIn(Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
    };
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > NAP_MS) connect();
  });
  for (const event of ["online", NEW_COOKIE]) window.addEventListener(event, connect);
  window.addEventListener("offline", () => report(false));
  connect();
}

/** A refused socket does not say why, but the page's own address does. */
async function leaveIfDeleted() {
  const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}
