/** What can be done to one message. */

import { all, onClick, one } from "./dom.js";
import { copy } from "./invite.js";
import { send } from "./outbox.js";
import { ask } from "./taps.js";
import { gistOf, numberOf } from "./timeline.js";
import { toast } from "./toast.js";

/** @typedef {import("./rooms.js").Room} Room */

/**
 * @param {HTMLElement} message
 * @param {Room} room
 * @returns {Record<string, boolean>} What the server would allow.
 */
function rightsTo(message, { heading }) {
  const { silence, pins, moderates } = heading.dataset;
  const [speak, isPinned] = [silence === undefined, message.matches(".pinned")];
  const edit = speak && message.dataset.source !== undefined;
  const isOwnRoll = message.matches(".mine") && message.querySelector(".chat-roll");
  const [pin, unpin] = [pins !== undefined && !isPinned, pins !== undefined && isPinned];
  return { speak, edit, pin, unpin, delete: edit || (moderates !== undefined && !isOwnRoll) };
}

/**
 * The whole list is one stop for the Tab key, and the arrow keys move within it.
 * @param {number | undefined} number The message that the stop is at.
 */
export function offerToTheKeyboard(number) {
  const [old, wanted] = [`[tabindex="0"].options`, `[data-number="${number}"] .options`].map((selector) =>
    document.querySelector(`#messages ${selector}`),
  );
  if (!wanted || old === wanted || document.activeElement?.matches(".options")) return;
  old?.setAttribute("tabindex", "-1");
  wanted.setAttribute("tabindex", "0");
}

/** @param {KeyboardEvent} event */
function moveByArrow(event) {
  const [buttons, step] = [all("#messages .options", HTMLElement), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  const at = event.target instanceof HTMLElement ? buttons.indexOf(event.target) : -1;
  const next = step && at >= 0 ? buttons[at + step] : undefined;
  if (!next) return;
  event.preventDefault();
  for (const button of buttons)
    if (button.tabIndex === 0 || button === next) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}

/**
 * @param {() => Room | undefined} openRoom
 * @param {import("./composer.js").Composer} composer
 */
export function startMessageMenu(openRoom, composer) {
  const menu = one("#message-menu", HTMLDialogElement);
  const link = one("#message-link", HTMLInputElement);
  /** @type {{message: HTMLElement, room: Room} | undefined} */
  let subject;

  /**
   * @param {NonNullable<typeof subject>} target
   * @param {string} deed
   * @param {object} body
   * @param {string} what
   */
  const write = ({ message, room }, deed, body, what) =>
    send({ url: `${room.api}/messages/${numberOf(message)}/${deed}`, body, what, from: `${message.id} ${deed}` });

  /** @param {HTMLElement} control */
  function subjectOf(control) {
    const [message, room] = [control.closest(".message"), openRoom()];
    return message instanceof HTMLElement && room ? { message, room } : undefined;
  }

  one("#messages", HTMLElement).addEventListener("keydown", moveByArrow);
  onClick(".message .options", (button) => {
    subject = subjectOf(button);
    if (!subject) return;
    const rights = rightsTo(subject.message, subject.room);
    for (const control of all("[data-needs]", HTMLElement, menu))
      control.hidden = rights[control.dataset.needs ?? ""] === false;
    one("#menu-subject", HTMLElement).textContent = gistOf(subject.message);
    link.hidden = true;
    menu.showModal();
  });
  onClick(".message .reaction", (button) => {
    const [target, emoji] = [subjectOf(button), button.getAttribute("value")];
    if (target) write(target, "reactions", { emoji, on: button.ariaPressed !== "true" }, "A reaction");
  });

  // The message may yet be deleted.
  menu.addEventListener("close", () => menu.open || one("#menu-subject", HTMLElement).replaceChildren());
  menu.addEventListener("click", async ({ target }) => {
    // The dialog itself is hit only through its backdrop.
    if (target === menu) menu.close();
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button || !subject) return;
    const [{ message, room }, deed] = [subject, button.value];
    if (deed === "link") {
      link.value = `${location.origin}${location.pathname}#chat=${room.id}.${numberOf(message)}`;
      link.hidden = false;
      // Failing that, it stays selected.
      if (!(await copy(link))) return;
      toast("The link is copied. It works for those who can read this room.", "news");
    }
    menu.close();
    if (button.matches(".emoji")) write(subject, "reactions", { emoji: deed }, "A reaction");
    if (deed === "reply") composer.replyTo(numberOf(message), message.querySelector(".name")?.textContent ?? "");
    if (deed === "edit") composer.edit(numberOf(message), message.dataset.source ?? "");
    if (deed === "pin" || deed === "unpin") write(subject, "pin", { on: deed === "pin" }, "A pin");
    if (deed === "delete" && ask(`Delete this message for everyone?\n\n${gistOf(message)}`))
      write(subject, "delete", {}, "Deleting a message");
  });
}
