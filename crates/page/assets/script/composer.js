/** The box in which a message is written. Each room keeps its own draft, even through a reload. */

import { element, onClick, one } from "./dom.js";
import { complain } from "./faults.js";
import { blobOf, dataUrlOf } from "./files.js";
import { onOutcome, send } from "./outbox.js";
import { brief } from "./questions.js";
import { ownSeat } from "./seat.js";
import { discard, recall, store } from "./storage.js";
import { completesName, suggestNames } from "./suggestions.js";
import { ask } from "./taps.js";
import { gistOf } from "./timeline.js";

const PREVIEW_PX = 80;

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {{number: number, name: string} | undefined} [reply]
 * @property {{number: number, waiting: string} | undefined} [edit] `waiting` is the draft that it has interrupted.
 * @property {string} [as] The character that a game master speaks as.
 */

/** @param {string} room */
const keyOf = (room) => `draft ${room} ${ownSeat()}`;

/**
 * @param {string} room
 * @returns {Draft}
 */
const draftFor = (room) => recall(keyOf(room)) ?? { text: "" };

/**
 * @param {string} room
 * @param {Partial<Draft>} changes
 */
function amend(room, changes) {
  const draft = { ...draftFor(room), ...changes, at: Date.now() };
  if (draft.text || draft.reply || draft.edit || draft.as) store(keyOf(room), draft);
  else discard(keyOf(room));
}

/**
 * It is kept apart, so that it is not stored again with each letter.
 * @param {string} room
 * @param {string} [url] A data URL, or nothing to remove it.
 * @returns {string}
 */
function pictureFor(room, url) {
  const key = `${keyOf(room)} picture`;
  if (url) store(key, { at: Date.now(), url });
  else if (url === "") discard(key);
  return recall(key)?.url ?? "";
}

export class Composer {
  /** The API's address for the room being written in. */
  #room = "";
  #picture = "";

  /** @param {() => void} onSend */
  constructor(onSend) {
    this.onSend = onSend;
    this.box = one("#draft", HTMLTextAreaElement);
    this.form = one("#composer", HTMLFormElement);
    this.button = one("button.primary", HTMLButtonElement, this.form);
    this.box.addEventListener("input", () => this.#typed());
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing) this.#cancel();
      if (completesName(event)) return event.preventDefault();
      // On a touch keyboard, Enter is the only way to start a new line.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches)
        return;
      event.preventDefault();
      this.form.requestSubmit();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) this.#change({ as: target.value });
    });
    onClick("#replying button, #editing button", () => this.#cancel());
    this.#takePictures();
    // Another tab has typed or sent.
    window.addEventListener("storage", ({ key }) => key?.startsWith(keyOf(this.#room)) && this.#show());
    onOutcome(({ from, memo, body, pictures }, outcome) => {
      if (from === "composer" && !("answer" in outcome)) this.#giveBack(memo ?? {}, body.text, pictures?.picture);
    });
  }

  #takePictures() {
    const picker = one("#attachment", HTMLInputElement);
    /** @param {File | undefined} file */
    const attach = async (file) => {
      const room = this.#room;
      if (file) pictureFor(room, await dataUrlOf(file));
      picker.value = "";
      this.#show();
    };
    onClick("#attach", () => picker.click());
    picker.addEventListener("change", () => attach(picker.files?.[0]).catch((error) => complain(error)));
    this.box.addEventListener("paste", ({ clipboardData }) => {
      // A spreadsheet's cells come as text and as a picture of them.
      const files = clipboardData?.getData("text") ? [] : [...(clipboardData?.files ?? [])];
      const file = files.find(({ type }) => type.startsWith("image/"));
      if (file) attach(file).catch((error) => complain(error));
    });
    onClick("#attached button", () => {
      pictureFor(this.#room, "");
      this.#show();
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
      this.#show();
    }
    this.#showSpeaker();
    Object.assign(one("#silence", HTMLElement), { textContent: silence ?? "", hidden: !silence });
    Object.assign(one("#voice", HTMLElement), { textContent: voice ?? "", hidden: !voice || Boolean(silence) });
    this.button.disabled = Boolean(silence);
    one(".joined", HTMLElement, this.form).hidden = Boolean(silence) && this.box.value === "";
  }

  /**
   * @param {number} number
   * @param {string} name Its author's. Its text is not kept, since it may yet be deleted.
   */
  replyTo(number, name) {
    if (draftFor(this.#room).edit && !ask("Give up the edit that you have begun?")) return;
    this.#cancel();
    this.#change({ reply: { number, name } });
    this.box.focus();
  }

  /**
   * @param {number} number
   * @param {string} text
   */
  edit(number, text) {
    const draft = draftFor(this.#room);
    this.#change({ text, edit: { number, waiting: draft.edit?.waiting ?? draft.text } });
    this.box.focus();
  }

  #cancel() {
    const { edit } = draftFor(this.#room);
    this.#change(edit ? { text: edit.waiting, edit: undefined } : { reply: undefined });
  }

  #send() {
    const [room, text] = [this.#room, this.box.value];
    const { reply, edit } = draftFor(room);
    const picture = edit ? "" : pictureFor(room);
    if ((!text.trim() && !picture && !edit) || this.button.disabled) return;
    const what = text.trim() ? `“${brief(text)}”` : "A picture";
    const letter = { what, from: "composer", memo: { room, reply, edit } };
    this.box.focus();
    if (edit) {
      this.#cancel();
      return send({ ...letter, url: `${room}/messages/${edit.number}/edit`, body: { text }, what: `The edit ${what}` });
    }
    const as = this.#speakers()?.value || undefined;
    const body = { text, reply_to: reply?.number, as, keep_unread: true };
    pictureFor(room, "");
    this.#change({ text: "", reply: undefined });
    send({ ...letter, url: `${room}/messages`, body, pictures: picture ? { picture } : {} });
    this.onSend();
  }

  /**
   * @param {Record<string, any>} memo
   * @param {string} text
   * @param {string | undefined} picture
   */
  #giveBack({ room, reply, edit }, text, picture) {
    const now = draftFor(room);
    if (edit && !now.edit) amend(room, { text, edit: { number: edit.number, waiting: now.text } });
    else amend(room, { text: [text, now.text].filter(Boolean).join("\n"), reply: now.reply ?? reply });
    if (picture && !pictureFor(room)) pictureFor(room, picture);
    if (room !== this.#room) return;
    one(".joined", HTMLElement, this.form).hidden = false;
    this.#show();
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    amend(this.#room, changes);
    this.#show();
  }

  #typed() {
    amend(this.#room, { text: this.box.value });
    this.#fit();
  }

  #show() {
    const { text, edit } = draftFor(this.#room);
    if (this.box.value !== text) this.box.value = text;
    this.showReply();
    showNote("editing", edit ? "Editing. Its readers can still see the earlier text." : "");
    one("#attach", HTMLElement).hidden = Boolean(edit);
    void this.#showPicture(edit ? "" : pictureFor(this.#room));
    this.#showSpeaker();
    this.#fit();
  }

  showReply() {
    const { reply, edit } = draftFor(this.#room);
    const message = document.getElementById(`message-${this.#room.split("/").at(-1)}-${reply?.number}`);
    const words = reply && !edit ? `Reply to ${message ? gistOf(message) : reply.name}` : "";
    if (one("#replying p", HTMLElement).textContent !== words) showNote("replying", words);
  }

  /** @returns {HTMLSelectElement | null} */
  #speakers() {
    return this.form.querySelector("select");
  }

  #showSpeaker() {
    const [speakers, { as = "" }] = [this.#speakers(), draftFor(this.#room)];
    if (!speakers) return;
    const wanted = [...speakers.options].some(({ value }) => value === as) ? as : "";
    if (speakers.value !== wanted) speakers.value = wanted;
  }

  /** @param {string} url */
  async #showPicture(url) {
    if (url === this.#picture) return;
    this.#picture = url;
    showNote("attached", url && "A picture goes with this message.");
    const picture = url && (await createImageBitmap(blobOf(url)).catch(() => null));
    if (!picture || url !== this.#picture) return;
    // The content security policy keeps an `img` from showing it.
    const canvas = element("canvas", { height: PREVIEW_PX, width: (PREVIEW_PX * picture.width) / picture.height });
    if (canvas instanceof HTMLCanvasElement)
      canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    one("#attached p", HTMLElement).prepend(canvas);
  }

  #fit() {
    this.box.style.height = "";
    if (this.box.value && this.box.scrollHeight > this.box.clientHeight) {
      this.box.style.height = `${this.box.scrollHeight + 2}px`;
    }
    suggestNames(this.box, () => this.#typed());
  }
}

/**
 * @param {string} id
 * @param {string} words With none, it is hidden.
 */
function showNote(id, words) {
  one(`#${id}`, HTMLElement).hidden = !words;
  one(`#${id} p`, HTMLElement).textContent = words;
}
