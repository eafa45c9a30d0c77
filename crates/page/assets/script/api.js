/** Requests to the server. */

/** Seconds between tries. They outlast a restart of the server. */
const PAUSES = [0.3, 0.7, 1, 2, 2, 3, 3, 4, 4];
const PATIENCE_MS = 20_000;

/**
 * `crypto.randomUUID` needs HTTPS, which a home network lacks.
 * @returns {string}
 */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<any>} The answer. A refusal throws, with the server's own words.
 */
export async function request(url, init) {
  let trouble = "The server cannot be reached. Check your connection, and look whether that went through.";
  for (const pause of PAUSES) {
    const outcome = await attempt(url, init);
    if (outcome?.ok) return outcome.answer;
    if (outcome && !outcome.passing) throw new Error(outcome.answer.detail);
    trouble = outcome?.answer.detail ?? trouble;
    await new Promise((resume) => setTimeout(resume, pause * 1000));
  }
  throw new Error(trouble);
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<{ok: boolean, passing: boolean, answer: any} | null>} `null` if no answer of ours came.
 */
async function attempt(url, init) {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { ok: response.ok, passing: response.status > 500, answer: await response.json() };
  } catch {
    return null;
  }
}

/**
 * Every try carries the same key, so the server applies it once.
 * @param {string} url
 * @param {object | Blob} body
 * @returns {Promise<any>}
 */
export function post(url, body) {
  const isFile = body instanceof Blob;
  return request(url, {
    method: "POST",
    headers: { "Idempotency-Key": randomHex(), "Content-Type": isFile ? body.type : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    // Lets a move made just before leaving the page arrive.
    keepalive: !isFile,
  });
}
