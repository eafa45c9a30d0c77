/** Files that a player picks, as text that the device can store. */

/** The server keeps less than this, and a phone's photograph can be past its limits. */
const LONGEST_SIDE = 1024;

/**
 * @param {File} file
 * @returns {Promise<string>} A data URL, of a picture no larger than is needed.
 */
export async function dataUrlOf(file) {
  const reader = new FileReader();
  reader.readAsDataURL(await shrunk(file));
  return new Promise((done, fail) => {
    reader.onload = () => done(String(reader.result));
    reader.onerror = () => fail(new Error("That file cannot be read. Choose it again."));
  });
}

/**
 * The content security policy keeps `fetch` from doing this.
 * @param {string} dataUrl
 * @returns {Blob}
 */
export function blobOf(dataUrl) {
  const [, type = "", encoded = ""] = /^data:([^;,]*)[^,]*,(.*)$/.exec(dataUrl) ?? [];
  return new Blob([Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0))], { type });
}

/**
 * A file's text, however an editor saved it.
 * @param {File | undefined} file
 * @returns {Promise<string>}
 */
export async function textOf(file) {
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
