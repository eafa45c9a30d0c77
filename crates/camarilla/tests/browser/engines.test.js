// Each game in WebKit and in Firefox, from the link to a move that another player sees.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { missingProgram, openEngine } from "./engines.js";
import { stage } from "./support.js";

const world = stage();
const OTHERS = ["Cleo", "Dev", "Esme", "Finn"];
const OPTIONS = { royale: { families: "off" } };

const button = (name) => ({ css: "button", text: new RegExp(`^${name}$`) });
const tile = (name) => ({ css: "button.tile[name=target]", text: name });
const phase = (name) => `.phase-bar[data-phase="${name}"]`;

/** Each takes a started table, and the two players who have pages. */
const MOVES = {
  async "chess-mafia"(table, ada, ben) {
    await table.control("advance");
    await ada.page.waitFor(phase("day-1"));
    await ada.page.click(tile("Ben"));
    await ben.page.waitFor({ text: "1 vote" });
  },

  async "comrade-stalin"(table, ada, ben) {
    const { players } = (await table.view()).game;
    const { seat } = players.find(({ role }) => role === "stalin");
    const stalin = [ada, ben, ...Object.values(table.players)].find((player) => player.seat === seat);
    if (stalin.page) await stalin.page.click(button("20 minutes"));
    else await table.act(stalin.token, { type: "set_alarm", minutes: 20 });
    const [assassin, witness] = stalin === ada ? [ben, ada] : [ada, ben];
    await assassin.page.click(button("Assassinate Stalin"));
    await witness.page.waitFor({ css: "#scene", text: `${assassin.name} moves to kill Stalin` });
  },

  async kingmaker(_, ada, ben) {
    await ada.page.type("#find", "nevi");
    await ada.page.click({ css: "#found button", text: /^Ada$/ });
    await ben.page.waitFor({ css: "#entry-1", text: "Neville" });
  },

  async "parliament-of-knives"(_, ada, ben) {
    await ada.page.type("#new-character input[name=name]", "Tilekai");
    await ada.page.click("#new-character label:has([value=noble])");
    for (const name of ["first", "second", "third"]) await ada.page.type(`#new-character [name=${name}]`, "Salt.");
    await ada.page.click(button("Enter Parliament"));
    await ben.page.click("#section-chamber");
    await ben.page.waitFor({ text: "Tilekai" });
  },

  async royale(table, ada, ben) {
    const { powers } = (await table.view()).game;
    const [from, to, order] = OPENINGS[powers.find(({ seat }) => seat === ada.seat).power];
    await tapProvince(ada.page, from);
    await tapProvince(ada.page, to);
    await ada.page.waitFor({ css: "#orders", text: order });
    await table.control("advance");
    await ben.page.waitFor(phase("fall-1901"));
    await ben.page.click({ css: "summary", text: "All orders of Spring 1901" });
    await ben.page.waitFor({ text: order });
  },
};

const OPENINGS = {
  AUS: ["BUD", "SER", "Budapest to Serbia"],
  ENG: ["LON", "NTH", "London to North Sea"],
  FRA: ["PAR", "BUR", "Paris to Burgundy"],
  GER: ["MUN", "RUH", "Munich to Ruhr"],
  ITA: ["NAP", "ION", "Naples to Ionian Sea"],
  RUS: ["MOS", "UKR", "Moscow to Ukraine"],
  TUR: ["CON", "BUL", "Constantinople to Bulgaria"],
};

/** Taps where a province's name is written. */
async function tapProvince(page, code) {
  await page.waitFor("#map");
  await page.evaluate(async (code) => {
    const shape = document.querySelector(`#map .province[data-province=${code}]`);
    const drawing = new DOMParser().parseFromString(await (await fetch(shape.href.baseVal)).text(), "image/svg+xml");
    const label = [...drawing.querySelectorAll("text")].find((text) => text.textContent === code);
    window.label = { code, point: new DOMPoint(label.getAttribute("x"), label.getAttribute("y") - 8) };
  }, code);
  await page.click("#map", (map) => {
    const { code, point } = window.label;
    const place = () => point.matrixTransform(map.querySelector(`.province[data-province=${code}]`).getScreenCTM());
    map.scrollIntoView({ block: "center" });
    const frame = map.getBoundingClientRect();
    map.scrollBy(place().x - frame.left - frame.width / 2, place().y - frame.top - frame.height / 2);
    return place();
  });
}

for (const name of ["webkit", "firefox"]) {
  const missing = missingProgram(name);
  if (missing && process.env.CAMARILLA_NO_SKIP === undefined) {
    console.log(`SKIPPED the games in ${name}: they need ${missing} on the PATH`);
    continue;
  }

  describe(name, () => {
    let engine;
    const pages = [];
    before(async () => {
      assert.ok(!missing, `${missing} is not on the PATH`);
      engine = await openEngine(name);
    });
    afterEach(async () => {
      for (const page of pages.splice(0)) await page.close();
      assert.deepEqual(engine.faults.splice(0), []);
    });
    after(() => engine?.close());

    const join = async (table, host, name) => {
      const page = await engine.open(`http://${host}:${world.port}${table.path}`);
      pages.push(page);
      await page.waitFor("#table[data-connected=true]");
      await page.type("input[name=name]", name);
      await page.click(button("Take a seat"));
      await page.waitFor({ text: `You are in, ${name}` });
      return { name, page, seat: Object.keys(table.players).length + pages.length };
    };

    for (const [game, move] of Object.entries(MOVES))
      test(`two people join ${game}, and one sees the other's move`, async () => {
        const table = await world.table(game === "chess-mafia" ? OTHERS : [...OTHERS, "Gus"], {
          game,
          options: OPTIONS[game],
        });
        const [ada, ben] = [await join(table, "127.0.0.1", "Ada"), await join(table, "localhost", "Ben")];
        await table.control("start");
        await move(table, ada, ben);
      });
  });
}
