/** For games played in one room: a sound and a buzz for each new scene, and a screen that stays awake. */

import { all, kept, onClick } from "./dom.js";

/** @typedef {{notes: number[], buzz: number[]}} Cue Its notes in hertz, and its buzzes and rests in milliseconds. */

const NOTE_SECONDS = 0.18;

/** @type {Record<string, Cue | undefined>} */
let cues = {};
/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;
/** @type {string | undefined} */
let lastScene;
const muted = new Set(["sound", "vibration"].filter((sense) => kept("localStorage", sense) === "off"));

/**
 * A cue is the same on every phone, so hearing one tells a neighbour nothing.
 * @param {Record<string, Cue>} known By the names that the game's page gives in `data-cue`.
 */
export function setCues(known) {
  cues = known;
}

export function startSenses() {
  // A browser plays nothing until the page has been touched.
  document.addEventListener("click", () => {
    if (!document.querySelector("[data-sense]") && !document.querySelector("[href$='/screen']")) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
  onClick("[data-sense]", ({ dataset: { sense = "" } }) => {
    if (!muted.delete(sense)) muted.add(sense);
    kept("localStorage", sense, muted.has(sense) ? "off" : "");
    attend();
  });
  document.addEventListener("visibilitychange", attend);
  // WebKit grants the wake lock only after a tap.
  document.addEventListener("click", () => keepAwake());
}

/**
 * Brings the senses in line with the page.
 * @returns {boolean} Whether a scene has opened that calls for attention.
 */
export function attend() {
  const switches = all("[data-sense]", HTMLElement);
  for (const button of switches) button.ariaPressed = String(!muted.has(button.dataset.sense ?? ""));
  keepAwake();

  const { scene, cue = "" } = all("[data-cue]", HTMLElement)[0]?.dataset ?? {};
  const signal = lastScene !== undefined && scene !== lastScene ? cues[cue] : undefined;
  lastScene = scene;
  if (signal && !muted.has("sound")) play(signal.notes);
  if (signal && !muted.has("vibration")) navigator.vibrate?.(signal.buzz);
  return signal !== undefined;
}

/** Browsers offer the lock only over HTTPS and on localhost. One that is refused or taken away is asked for again. */
function keepAwake() {
  if (document.hidden || !document.querySelector("[data-sense]")) {
    void awake?.then((lock) => lock?.release());
    awake = undefined;
  } else if (!awake) {
    const lose = () => {
      if (awake === asked) awake = undefined;
      return undefined;
    };
    /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
    const asked = navigator.wakeLock?.request("screen").then((lock) => Object.assign(lock, { onrelease: lose }), lose);
    awake = asked;
  }
}

/** @param {number[]} notes */
function play(notes) {
  if (audio?.state !== "running") return;
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}
