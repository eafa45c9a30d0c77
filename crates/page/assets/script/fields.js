/** Reads a form's controls as the JSON that the API takes. */

import { post, randomHex } from "./api.js";
import { all } from "./dom.js";

/** The server keeps less than this, and a phone's photograph can be past its limits. */
const LONGEST_SIDE = 1024;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 * @returns {Promise<Record<string, any>>}
 */
export async function answersOf(form, pressed) {
  /** @type {Record<string, any>} */
  const answers = JSON.parse(form.dataset.with ?? "{}");
  /** @type {[string, unknown][]} */
  const given = [...form.querySelectorAll("[name]")].map((control) => [
    control.getAttribute("name") ?? "",
    read(control, pressed),
  ]);
  for (const [name, value] of given) {
    if (value === undefined || value === "") continue;
    const path = name.split(".");
    const last = path.pop() ?? name;
    const holder = path.reduce((outer, key) => (outer[key] ??= {}), answers);
    holder[last] = await (value instanceof File ? upload(form, value) : value);
  }
  return answers;
}

/**
 * @param {Element} control
 * @param {HTMLElement | null} pressed
 * @returns {unknown}
 */
function read(control, pressed) {
  if (control instanceof HTMLButtonElement) return control === pressed ? control.value : undefined;
  if (control instanceof HTMLSelectElement || control instanceof HTMLTextAreaElement) return control.value;
  if (!(control instanceof HTMLInputElement)) return undefined;
  if ("random" in control.dataset) return randomHex();
  if (control.type === "file") return "text" in control.dataset ? textOf(control.files?.[0]) : control.files?.[0];
  if (control.type === "range") return control.valueAsNumber;
  if (control.type === "checkbox") {
    const ticked = all(`[name="${control.name}"]:checked`, HTMLInputElement, control.form ?? document);
    return ticked.map((box) => box.value);
  }
  if (control.type === "radio" && !control.checked) return undefined;
  if (control.type === "number" && control.value !== "") {
    const unit = document.getElementById(control.dataset.times ?? "");
    return control.valueAsNumber * (unit instanceof HTMLSelectElement ? Number(unit.value) : 1);
  }
  return "json" in control.dataset ? JSON.parse(control.value) : control.value;
}

/**
 * A file's text, however an editor saved it.
 * @param {File | undefined} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
  const [first, second] = bytes;
  const wide = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(wide, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @param {HTMLFormElement} form One that posts to a table's `actions`.
 * @param {File} file
 * @returns {Promise<string>} The picture's id.
 */
async function upload(form, file) {
  const url = new URL("pictures", new URL(form.dataset.post ?? "", location.href));
  return (await post(url.pathname, await shrunk(file))).id;
}

/**
 * @param {File} file
 * @returns {Promise<Blob>} The file itself if the browser cannot read it, so that the server says why.
 */
async function shrunk(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  const scale = picture ? LONGEST_SIDE / Math.max(picture.width, picture.height) : 1;
  if (!picture || scale >= 1) return file;
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const type = file.type === "image/jpeg" ? file.type : "image/png";
  return new Promise((done) => canvas.toBlob((blob) => done(blob ?? file), type));
}
