// Drives WebKit and Firefox, as Debian packages them, through one small interface.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { PHONE } from "./support.js";

const PATIENCE_MS = Number(process.env.CAMARILLA_PATIENCE_MS ?? 30_000);
const ENGINES = {
  webkit: { programs: [["WebKitWebDriver"], ["Xvfb"]], launch: launchWebKit },
  firefox: { programs: [["firefox-esr", "firefox"]], launch: launchFirefox },
};

/**
 * @typedef {keyof typeof ENGINES} Name
 * @typedef {{width: number, height: number}} Size In CSS pixels
 * @typedef {string | {css?: string, text?: string | RegExp}} Target The first element that is shown, matches `css`
 *   and holds `text`. A string alone is `css`.
 * @typedef {ReturnType<typeof drive>} Page
 * @typedef {object} Engine
 * @property {(url: string, size?: Size) => Promise<Page>} open A new window. All share their cookies, which are kept
 *   by host, so 127.0.0.1 and localhost are two people.
 * @property {string[]} faults Script errors and breaches of the Content Security Policy, from every window
 * @property {() => Promise<void>} close
 */

/**
 * @param {Name} name
 * @returns {string | undefined} A program that the engine needs, and that is not on the `PATH`.
 */
export const missingProgram = (name) => ENGINES[name].programs.find((names) => !onPath(names))?.[0];

/**
 * Starts a browser with an empty home and no proxy. It accepts every `confirm()`. Use one page at a time.
 * @param {Name} name
 * @returns {Promise<Engine>}
 */
export async function openEngine(name) {
  const home = mkdtempSync(join(tmpdir(), `camarilla-${name}-`));
  const faults = [];
  const endings = [() => rmSync(home, { recursive: true, force: true, maxRetries: 5 })];
  const close = async () => {
    while (endings.length) await Promise.resolve().then(endings.pop()).catch(console.error);
  };
  try {
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", TZ: "Europe/London" };
    const newWindow = await ENGINES[name].launch({ env, faults, endings }, ...ENGINES[name].programs.map(onPath));
    const open = async (url, size = PHONE) => {
      const page = drive(await newWindow());
      await page.resize(size);
      await page.goto(url);
      return page;
    };
    return { open, faults, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function onPath(names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Tries until the answer is truthy. An error counts as "not yet", since a page may be between two documents. */
async function until(what, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    try {
      const answer = await attempt();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Timed out waiting for ${what}`, { cause });
}

/** WebKitWebDriver has no deadline of its own for most commands. */
function inTime(promise) {
  const late = sleep(PATIENCE_MS, null, { ref: false }).then(() => Promise.reject(new Error("WebKit did not answer")));
  return Promise.race([promise, late]);
}

/** Puppeteer speaks WebDriver BiDi to a stock Firefox, and turns off its updates and telemetry. */
async function launchFirefox({ env, faults, endings }, executablePath) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    env: { ...env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    extraPrefsFirefox: {
      "network.proxy.type": 0,
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
  });
  endings.push(() => browser.close());
  return async () => {
    const page = await browser.newPage({ type: "window" });
    page.on("pageerror", (error) => faults.push(error.stack || error.message));
    page.on("dialog", (dialog) => dialog.accept());
    return {
      goto: (url) => page.goto(url),
      run: (expression) => page.evaluate(expression),
      press: ({ x, y }) => page.mouse.click(x, y),
      keys: (text) => page.keyboard.type(text),
      resize: (size) => page.setViewport(size),
      picture: () => page.screenshot({ captureBeyondViewport: false }),
      close: () => page.close(),
    };
  };
}

/** WebKitGTK needs a screen. Its WebDriver reports no errors, so each script that it runs collects them. */
async function launchWebKit({ env, faults, endings }, webDriver, xvfb) {
  const start = (program, args, more) => {
    const child = spawn(program, args, { env: { ...env, ...more }, stdio: ["ignore", "pipe", "ignore"] });
    const exit = once(child, "exit");
    endings.push(() => child.kill() && exit);
    return child;
  };
  const screen = start(xvfb, ["-displayfd", "1", "-screen", "0", "2000x4000x24", "-nolisten", "tcp"]);
  const [display] = await once(createInterface(screen.stdout), "line", { signal: AbortSignal.timeout(PATIENCE_MS) });

  // With its usual padding, the toolbar keeps a window wider than a phone.
  const theme = join(env.HOME, ".config/gtk-3.0");
  mkdirSync(theme, { recursive: true });
  writeFileSync(join(theme, "gtk.css"), "* { min-width: 0; margin: 0; padding: 0; border: 0 }");

  const port = await findFreePort("127.0.0.1");
  const server = start(webDriver, ["--host=127.0.0.1", `--port=${port}`], {
    DISPLAY: `:${display}`,
    GIO_USE_PROXY_RESOLVER: "dummy",
    NO_AT_BRIDGE: "1",
  });
  server.stdout.resume();
  await until("WebKitWebDriver", () => fetch(`http://127.0.0.1:${port}/status`).then((answer) => answer.json()));

  const driver = WebDriver.createSession(new Executor(new HttpClient(`http://127.0.0.1:${port}`)), {
    unhandledPromptBehavior: "accept",
  });
  // The session ends with its last window, so the first stays open and empty.
  const first = await inTime(driver.getWindowHandle());
  endings.push(() => inTime(driver.quit()));

  const run = async (expression) => {
    const script = `return (async () => [await ${expression}, (${collectFaults})()])()`;
    const [answer, found] = await driver.executeScript(script);
    faults.push(...found);
    return answer;
  };
  let current = first;
  const inWindow =
    (handle, act) =>
    async (...args) => {
      if (current !== handle) await inTime(driver.switchTo().window(handle));
      current = handle;
      return inTime(act(...args));
    };
  return inWindow(first, async () => {
    await driver.switchTo().newWindow("window");
    current = await driver.getWindowHandle();
    const frame = driver.manage().window();
    const resize = ({ width, height }) =>
      until(`a page of ${width} by ${height}`, async () => {
        const [wide, high] = await driver.executeScript("return [innerWidth, innerHeight]");
        if (wide === width && high === height) return true;
        const outer = await frame.getRect();
        await frame.setRect({ x: 0, y: 0, width: outer.width + width - wide, height: outer.height + height - high });
      });
    const acts = {
      goto: (url) => driver.get(url).then(() => run("null")),
      run,
      press: ({ x, y }) => driver.actions().move({ x, y, duration: 0 }).press().release().perform(),
      keys: (text) => driver.actions().sendKeys(text).perform(),
      resize,
      picture: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
      close: () => run("null").then(() => driver.close()),
    };
    return Object.fromEntries(Object.entries(acts).map(([name, act]) => [name, inWindow(current, act)]));
  });
}

/** What both engines do alike, made from the few acts that each has its own way to do. */
function drive(raw) {
  const source = (value) => (value instanceof RegExp ? String(value) : JSON.stringify(value));
  const call = (script, ...sources) => raw.run(`(${script})(${sources.join(", ")})`);
  const finding = (target) => {
    const { css = "body", text = "" } = typeof target === "string" ? { css: target } : target;
    return `(${find})(${source(css)}, ${source(text)})`;
  };
  const named = (target) => (typeof target === "string" ? target : `${target.css ?? "the page"} with ${target.text}`);

  const page = {
    /** @type {(url: string) => Promise<unknown>} */
    goto: raw.goto,
    /** @type {(size: Size) => Promise<unknown>} */
    resize: raw.resize,
    /** @type {() => Promise<unknown>} */
    close: raw.close,
    /** Runs a function in the page. Its arguments and its answer must be JSON. */
    evaluate: (script, ...args) => call(script, ...args.map(source)),
    /** @param {string} file Gets what is in the window, as a PNG. */
    screenshot: async (file) => writeFileSync(file, await raw.picture()),
    /** @param {Target} target */
    waitFor: (target) => until(named(target), () => call("Boolean", finding(target))),
    /**
     * Clicks with the mouse, once the target is at rest, and again if the click went past it.
     * @param {Target} target
     * @param {(element: Element) => {x: number, y: number}} [place] Runs in the page. It scrolls to the spot to
     *   click, and returns it. The default is the target's middle.
     */
    async click(target, place = middle) {
      const ready = () => until(`a click on ${named(target)}`, () => call(aim, finding(target), place));
      for (let tries = 0; tries < 10; tries++) {
        await raw.press(await ready());
        // A document that was never aimed at is one that the click led to.
        const { missed } = await until("the page", () =>
          page.evaluate(() => ({ missed: window.aimed?.hit === false })),
        );
        if (!missed) return;
      }
      throw new Error(`No click reached ${named(target)}`);
    },
    /**
     * @param {Target} target A field, which is clicked first. What it held is replaced.
     * @param {string} text
     */
    async type(target, text) {
      await page.click(target);
      await page.evaluate(() => document.activeElement.select());
      await raw.keys(text);
    },
  };
  return page;
}

/** Runs in the page, and returns the faults since it last ran. Those from while the document loaded are missed. */
function collectFaults() {
  if (!window.faults) {
    window.faults = [];
    const note = (fault) => window.faults.push(fault);
    addEventListener("error", ({ message, filename, lineno }) => note(`${message} at ${filename}:${lineno}`));
    addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
    addEventListener("securitypolicyviolation", (event) =>
      note(`Content Security Policy: ${event.effectiveDirective} refused ${event.blockedURI}`),
    );
  }
  return window.faults.splice(0);
}

/** Runs in the page. */
function find(css, text) {
  const holds = (element) => {
    // biome-ignore lint/performance/useDomNodeTextContent: hidden words must not count.
    const words = (element.innerText ?? element.textContent).trim();
    return typeof text === "string" ? words.includes(text) : text.test(words);
  };
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  return [...document.querySelectorAll(css)].find((element) => shown(element) && holds(element));
}

/** Runs in the page. */
function middle(element) {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page. It returns a spot at which the element would take a click, and watches for that click. */
function aim(element, place) {
  if (!element || document.readyState !== "complete") return null;
  const spot = place(element);
  const [x, y] = [Math.round(spot.x), Math.round(spot.y)];
  if (element.closest("[data-resting], :disabled") || !element.contains(document.elementFromPoint(x, y))) return null;
  const aimed = { hit: false };
  window.aimed = aimed;
  const watch = ({ target }) => {
    aimed.hit = element.contains(target);
  };
  addEventListener("click", watch, { capture: true, once: true });
  return { x, y };
}
