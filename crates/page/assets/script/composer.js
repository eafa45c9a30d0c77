/** The box in which a message is written. Each room keeps its own draft, even through a reload. */

import { all, element, one } from "./dom.js";
import { onOutcome, send } from "./outbox.js";
import { brief } from "./questions.js";
import { ownSeat } from "./seat.js";
import { discard, recall, store } from "./storage.js";

const MOST_SUGGESTIONS = 12;

/**
 * Reads or writes what has been typed for a room.
 * @param {string} room
 * @param {string} [text]
 * @returns {string}
 */
function draftFor(room, text) {
  const key = `draft ${room} ${ownSeat()}`;
  if (text) store(key, { at: Date.now(), text });
  else if (text === "") discard(key);
  return recall(key)?.text ?? "";
}

export class Composer {
  /** The API's address for the room being written in. */
  #room = "";

  /** @param {() => void} onSend */
  constructor(onSend) {
    this.box = one("#draft", HTMLTextAreaElement);
    this.form = one("#composer", HTMLFormElement);
    this.button = one("button.primary", HTMLButtonElement, this.form);
    this.box.addEventListener("input", () => this.#changed());
    this.box.addEventListener("keydown", (event) => {
      // On a touch keyboard, Enter is the only way to start a new line.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches)
        return;
      event.preventDefault();
      this.form.requestSubmit();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
      onSend();
    });
    // Another tab has typed or sent.
    window.addEventListener("storage", () => {
      if (this.box.value === draftFor(this.#room)) return;
      this.box.value = draftFor(this.#room);
      this.#changed();
    });
    onOutcome(({ from, memo, body }, outcome) => {
      if (from === "composer" && !("answer" in outcome)) this.#giveBack(memo?.room, body.text);
    });
  }

  /**
   * @param {string} room
   * @param {string | undefined} silence Why nothing can be sent there now. The draft stays.
   * @param {string | undefined} voice Who the writer is in that room.
   */
  aimAt(room, silence, voice) {
    if (room !== this.#room) {
      this.#room = room;
      this.box.value = draftFor(room);
      this.#changed();
    }
    const note = one("#silence", HTMLElement);
    note.textContent = silence ?? "";
    note.hidden = !silence;
    Object.assign(one("#voice", HTMLElement), { textContent: voice ?? "", hidden: !voice || Boolean(silence) });
    this.button.disabled = Boolean(silence);
    one(".joined", HTMLElement, this.form).hidden = Boolean(silence) && this.box.value === "";
  }

  #send() {
    const [room, text] = [this.#room, this.box.value];
    if (!text.trim() || this.button.disabled) return;
    this.box.value = "";
    this.#changed();
    this.box.focus();
    send({ url: `${room}/messages`, body: { text }, what: `“${brief(text)}”`, from: "composer", memo: { room } });
  }

  /**
   * @param {string} room
   * @param {string} text
   */
  #giveBack(room, text) {
    const here = room === this.#room;
    const draft = [text, here ? this.box.value : draftFor(room)].filter(Boolean).join("\n");
    draftFor(room, draft);
    if (!here) return;
    this.box.value = draft;
    one(".joined", HTMLElement, this.form).hidden = false;
    this.#changed();
  }

  #changed() {
    draftFor(this.#room, this.box.value);
    this.box.style.height = "";
    if (this.box.value && this.box.scrollHeight > this.box.clientHeight) {
      this.box.style.height = `${this.box.scrollHeight + 2}px`;
    }
    this.#suggest();
  }

  #suggest() {
    const caret = this.box.selectionStart;
    const typed = /(?:^|\s)@([^@\n]*)$/.exec(this.box.value.slice(0, caret))?.[1];
    const others = all("#mentionable option", HTMLOptionElement).filter((option) => option.dataset.seat !== ownSeat());
    const names = others.map((option) => option.value);
    const fits = typed === undefined ? [] : names.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase()));
    const buttons = fits.slice(0, MOST_SUGGESTIONS).map((name) => {
      const button = element("button", { type: "button", className: "small" }, name);
      button.addEventListener("click", () => {
        this.box.setRangeText(`${name} `, caret - (typed?.length ?? 0), caret, "end");
        this.box.focus();
        this.#changed();
      });
      return button;
    });
    one("#mention-choices", HTMLElement).replaceChildren(...buttons);
  }
}
