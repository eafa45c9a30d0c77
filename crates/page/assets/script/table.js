/** The table's page: its tabs, and the updates that keep it true. */

import { Chat } from "./chat.js";
import { setClock } from "./clock.js";
import { all, kept, onClick, one, parse } from "./dom.js";
import { expectNoEcho, showDrafts } from "./drafts.js";
import { Feed } from "./feed.js";
import { fillFolds, recheckFolds, restoreFolds, startFolds } from "./folds.js";
import { showForms } from "./forms.js";
import { isolated, runHooks } from "./hooks.js";
import { follow } from "./live.js";
import { morphParts } from "./morph.js";
import { hurry, lately, onChange, startOutbox } from "./outbox.js";
import { showPush } from "./push.js";
import { showResults } from "./reveal.js";
import { showStandings, startSaving } from "./saving.js";
import { noteSeat } from "./seat.js";
import { openSection, showSection, startSections } from "./sections.js";
import { attend, startSenses } from "./senses.js";
import { dropSince, startSince } from "./since.js";
import { showSplits, startSplits } from "./split.js";
import { clearNews, toast } from "./toast.js";
import { showTray, startTray } from "./tray.js";

/** From this width the game has a column of its own. It matches the style sheet. */
const TWO_COLUMNS = matchMedia("(min-width: 900px)");
const IN_CHAT = `${location.pathname} in chat`;

/** @param {HTMLElement} table */
export function startTable(table) {
  const { url = "", version, now } = table.dataset;
  const chat = new Chat(url, settle, () => {
    table.dataset.pane = "chat";
    settle();
  });
  const history = new Feed(one("#history", HTMLElement));
  const title = document.title;
  /** @returns {DOMStringMap} */
  const standing = () => ({ ...one(".phase-bar", HTMLElement).dataset });

  const firstSection = () => document.querySelector(".sections button")?.id;

  function showTabs() {
    const pane = table.dataset.pane === "game" && TWO_COLUMNS.matches ? "chat" : table.dataset.pane;
    for (const tab of all("button.tab", HTMLElement)) tab.ariaCurrent = tab.dataset.pane === pane ? "true" : null;
    kept("sessionStorage", IN_CHAT, table.dataset.pane === "chat" ? "yes" : "");
    const { call } = standing();
    const unread = document.querySelector("#tab-chat .unread") ? "● " : "";
    document.title = `${unread}${call ? `${call} · ` : ""}${title}`;
  }

  /** @param {string} room */
  function enter(room) {
    table.dataset.pane = "chat";
    chat.open(room);
  }

  function enterOwnRoom() {
    const room = chat.newRoom();
    if (room && lately().some(({ memo }) => memo?.afterwards === "enter")) enter(room);
  }

  /** Brings all that the script looks after into line with the page. */
  function settle() {
    const steps = [
      noteSeat,
      enterOwnRoom,
      showTabs,
      () => chat.refresh(),
      showSection,
      restoreFolds,
      showDrafts,
      showForms,
      showStandings,
      showSplits,
    ];
    const startScene = () => attend() && one("#pane-game", HTMLElement).scrollTo({ top: 0 });
    for (const step of [...steps, () => fillFolds(), startScene, runHooks, showPush, showTray, showResults])
      isolated(step);
  }

  /**
   * @param {string[]} parts
   * @param {boolean} afresh Whether messages and notices may have been missed.
   */
  function apply(parts, afresh) {
    const before = standing();
    const first = firstSection();
    const changed = morphParts(parts);
    if (afresh || changed.some((part) => !part.closest("#pane-chat, #tabs"))) recheckFolds();
    const after = standing();
    // As an anonymous game starts, the lobby's talk loses its seats.
    const hasStarted = before.phase === "lobby" && after.phase !== "lobby";
    if (hasStarted) clearNews();
    chat.panel.follow();
    if (after.phase !== before.phase || after.call !== before.call) dropSince();
    if (afresh || hasStarted || after.caller !== before.caller) {
      chat.reload(after.caller !== before.caller);
      void history.load(`${url}/history`).then(showTray);
    }
    if (after.phase !== before.phase || after.caller !== before.caller) {
      one("#pane-game", HTMLElement).scrollTo({ top: 0 });
      // A section that has just come or gone, such as a Court, is where the game now is.
      if (firstSection() !== first) openSection("");
      if (before.phase === "lobby" || after.phase === "over") {
        table.dataset.pane = "game";
        openSection("");
      }
    }
    settle();
  }

  /** @param {string} html */
  function announce(html) {
    history.push(html);
    showTray();
    const [line] = parse(html);
    const tone = line?.dataset.tone;
    const text = line?.querySelector(".said")?.textContent ?? "";
    const gameIsHidden = one("#pane-game", HTMLElement).offsetParent === null;
    // A game master reads everyone's warnings, and none is meant for them.
    if (line?.classList.contains("relayed")) return;
    if (tone === "warning") return toast(text, "warning");
    // Secrets are left off the top of the screen, where a neighbour would read them.
    if (line?.classList.contains("private") || standing().phase === "lobby") return;
    if (tone === "table" || (gameIsHidden && tone !== "detail")) toast(text, "news");
  }

  /** @param {import("./live.js").Update} update */
  function receive(update) {
    if (update.type === "hello" && update.version !== version) return location.reload();
    if (update.type === "hello") expectNoEcho();
    if ("now" in update) setClock(update.now);
    if ("parts" in update) apply(update.parts, update.type === "hello");
    if (update.type === "notice") announce(update.html);
    if (update.type === "message") chat.receive(update.room, update.html);
  }

  onClick("button.tab", (tab) => {
    table.dataset.pane = tab.dataset.pane;
    settle();
  });
  onClick("[data-enter]", (button) => {
    enter(button.dataset.enter ?? "table");
    settle();
  });
  onClick("[data-show-reminders]", () => {
    table.dataset.pane = "about";
    settle();
    all("#reminders :is(button, summary)", HTMLElement)[0]?.focus();
  });
  for (const start of [startSections, () => startFolds(settle), startSplits, startSenses, startTray]) isolated(start);
  onChange(settle);
  TWO_COLUMNS.addEventListener("change", settle);
  setClock(Number(now));
  const isReload = performance
    .getEntriesByType("navigation")
    .some((entry) => "type" in entry && entry.type === "reload");
  if (isReload && kept("sessionStorage", IN_CHAT)) table.dataset.pane = "chat";
  isolated(() => chat.start(isReload));
  settle();
  for (const start of [startOutbox, startSaving, () => startSince(table)]) isolated(start);
  follow(`${url}/live`, receive, (connected) => {
    if (connected && table.dataset.connected === "false") hurry();
    one("#offline", HTMLElement).hidden = connected;
    table.dataset.connected = String(connected);
  });
}
