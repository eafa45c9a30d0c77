/** The box in which a message is written. Each room keeps its own draft, even through a reload. */

import { post } from "./api.js";
import { all, kept, one } from "./dom.js";
import { complain } from "./toast.js";

const MOST_SUGGESTIONS = 12;

export class Composer {
  /** The API's address for the room being written in. */
  #room = "";
  #queue = Promise.resolve();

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
  }

  /**
   * @param {string} room
   * @param {string | undefined} silence Why nothing can be sent there now. The draft stays.
   * @param {string | undefined} voice Who the writer is in that room.
   */
  aimAt(room, silence, voice) {
    if (room !== this.#room) {
      this.#room = room;
      this.box.value = kept("sessionStorage", room);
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
    this.#queue = this.#queue.then(() =>
      post(`${room}/messages`, { text }).catch((error) => {
        complain(error);
        this.#giveBack(room, text);
      }),
    );
  }

  /**
   * @param {string} room
   * @param {string} text
   */
  #giveBack(room, text) {
    const here = room === this.#room;
    const draft = [text, here ? this.box.value : kept("sessionStorage", room)].filter(Boolean).join("\n");
    kept("sessionStorage", room, draft);
    if (!here) return;
    this.box.value = draft;
    one(".joined", HTMLElement, this.form).hidden = false;
    this.#changed();
  }

  #changed() {
    kept("sessionStorage", this.#room, this.box.value);
    this.box.style.height = "";
    if (this.box.value && this.box.scrollHeight > this.box.clientHeight) {
      this.box.style.height = `${this.box.scrollHeight + 2}px`;
    }
    this.#suggest();
  }

  #suggest() {
    const caret = this.box.selectionStart;
    const typed = /(?:^|\s)@([^@\n]*)$/.exec(this.box.value.slice(0, caret))?.[1];
    const own = one(".phase-bar", HTMLElement).dataset.seat;
    const others = all("#mentionable option", HTMLOptionElement).filter((option) => option.dataset.seat !== own);
    const names = others.map((option) => option.value);
    const fits = typed === undefined ? [] : names.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase()));
    const buttons = fits.slice(0, MOST_SUGGESTIONS).map((name) => {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        className: "small",
        textContent: name,
      });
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
