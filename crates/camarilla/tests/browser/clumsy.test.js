// A player with a shaky finger on a bad line, among others who keep moving. The log must hold just what they meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import { AVOIDED, equalsAFreshOne, GAMES, NAMES, randomMoves, seeded } from "./random.js";
import { allSent, atRest, connected, doubleTap, stage, tab } from "./support.js";

const world = stage({ CAMARILLA_NO_RATE_LIMIT: "true" });
const SEEDS = Math.ceil(Number(process.env.CAMARILLA_SOAK ?? 1) / 6);
const STEPS = process.env.CAMARILLA_SOAK > 1 ? 48 : 12;
const OPTIONS = { royale: { families: "off" }, "chess-mafia": { first_phase: "day" } };

/** Runs in the page. The buttons that make a move, in any section or fold. */
function moveButtons(avoided) {
  const buttons = document.querySelectorAll(
    ':is(#pane-game, #banner) form[data-post$="/actions"] button:not([type], :disabled)',
  );
  return [...buttons].filter((button) => {
    const { type } = JSON.parse(button.form.dataset.with);
    // A stepper counts every tap, and no random words are a file or a list of orders.
    const isOdd = button.form.matches(
      "[data-manner], :has([type=file][required], [name=text]):has([name=text][rows='5'])",
    );
    const isClosing = button.form.dataset.manner === "closing";
    return !avoided.includes(type) && (!isOdd || isClosing) && !button.closest("#found") && !button.form.ariaBusy;
  });
}

/** Opens the way to a button, as its player would. */
async function reach(page, button) {
  const section = await button.evaluate((one) => one.closest("[data-in]:not([data-shown])")?.dataset.in);
  if (section) await page.locator(`#section-${section}`).click();
  for (;;) {
    const shut = (one) =>
      [...document.querySelectorAll("details:not([open])")].find((fold) => fold.contains(one))?.firstElementChild;
    const summary = (await button.evaluateHandle(shut)).asElement();
    if (!summary) return;
    await summary.click();
  }
}

/** Fills a form in, and returns the answers that the log shows as they were given. */
async function fill(form, { below, any }) {
  const given = {};
  for (const control of await form.$$("select[name], textarea, input[name]:not([type]), [type=radio]")) {
    const { name, type, values, most } = await control.evaluate((one) => ({
      ...{ name: one.name, type: one.type, most: one.maxLength },
      values: one.options ? [...one.options].map(({ value }) => value).filter(Boolean) : [one.value],
    }));
    if (type === "select-one" && values.length > 0) [given[name]] = await control.selectOption(any(values));
    else if (type === "radio" && (!(name in given) || below(2) === 0)) {
      await control.check();
      [given[name]] = values;
    } else if (type.startsWith("text")) await control.fill(`Words ${below(1e6)}`.slice(0, most > 0 ? most : 99));
  }
  return given;
}

class Clumsy {
  /** Each is a write that the player meant, with the fields that are known of it. */
  meant = [];
  doubled = 0;

  constructor(page, dice, others) {
    Object.assign(this, { page, dice, others });
  }

  async tap(control) {
    if (this.dice.below(4) === 0) return control.click();
    const meanwhile = this.dice.below(2) === 0 ? this.others : undefined;
    this.doubled += await doubleTap(this.page, control, 100 + this.dice.below(201), meanwhile);
  }

  async say() {
    const text = `Remark ${this.meant.length}`;
    await tab(this.page, "chat");
    if (await this.page.locator("#silence").isVisible()) return tab(this.page, "game");
    await this.page.locator("#draft").fill(text);
    await this.tap(this.page.locator("#composer button.primary"));
    this.meant.push({ text });
    await tab(this.page, "game");
  }

  async move() {
    const found = await (await this.page.evaluateHandle(moveButtons, AVOIDED)).getProperties();
    const button = this.dice.any([...found.values()])?.asElement();
    if (!button) return this.say();
    await reach(this.page, button);
    if (!(await button.isVisible())) return this.say();
    const form = await button.evaluateHandle((one) => one.form);
    const given = await fill(form, this.dice);
    const shown = await button.evaluate((one) => {
      const ticks = [...one.form.querySelectorAll("fieldset[data-min]")];
      const isShort = ticks.some((boxes) => boxes.querySelectorAll(":checked").length < boxes.dataset.min);
      const pressed = one.name && { [one.name]: one.value };
      return one.form.checkValidity() && !isShort && { ...JSON.parse(one.form.dataset.with), ...pressed };
    });
    if (!shown) return;
    await this.tap(button);
    this.meant.push({ ...shown, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value)) });
  }

  /** By the buttons under the map, which give way to others at each tap. */
  async order() {
    const unit = this.dice.any(await this.page.locator("[data-order-for]:visible").all());
    if (!unit) return this.move();
    const province = await unit.getAttribute("data-order-for");
    await this.tap(unit);
    const hold = this.page.locator("#order-bar").getByRole("button", { name: "Hold", exact: true });
    if (!(await hold.isVisible())) return;
    await this.tap(hold);
    this.meant.push({ type: "order", order: new RegExp(`^[AF] ${province}\\S* H$`) });
  }
}

const fits = (value, wanted) =>
  wanted instanceof RegExp
    ? wanted.test(value)
    : JSON.stringify(value) === JSON.stringify(wanted) || String(value) === wanted;

for (const [game, [players, options]] of Object.entries(GAMES)) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`${game}, seed ${seed}: the log holds what a clumsy player meant, in order`, async (t) => {
      const table = await world.table(NAMES.slice(0, players), { game, options: { ...options, ...OPTIONS[game] } });
      const [ann, ...rest] = Object.values(table.players);
      const [page, dice, weather] = [await table.as(ann.token), seeded(seed * 7919), seeded(seed * 104_729)];
      const line = await world.onBadLine(page);
      const others = randomMoves(table, seeded(seed), rest);
      const player = new Clumsy(page, dice, others);
      await table.control("start");
      await page.locator(".phase-bar:not([data-phase=lobby])").waitFor();

      const spoil = ({ method }) =>
        method === "POST" && {
          before: weather.below(300),
          after: weather.below(600),
          lost: weather.below(4) === 0,
          again: weather.below(2) && 500 + weather.below(3000),
        };
      for (let step = 0; step < STEPS; step++) {
        if (step % 6 === 2) line.cut();
        // What the others do while the line is cut makes some of the waiting moves late.
        for (let moves = 0; moves < 3; moves++) await others();
        if (step % 6 === 0 && step > 0) await table.control("advance").catch(() => {});
        if (!line.isCut) {
          // A move is chosen from a page that is still, so that what was meant is known.
          await allSent(page);
          await table.say(table.host_token, `Step ${step}.`);
          await page.locator("#messages").getByText(`Step ${step}.`).waitFor({ state: "attached" });
        }
        line.spoil = spoil;
        await atRest(page);
        const choice = dice.below(6);
        await (choice === 0 ? player.say() : choice < 4 && game === "royale" ? player.order() : player.move());
        if (step % 6 === 3 || dice.below(8) === 0) await page.reload();
        if (step % 6 === 4) line.isCut = false;
      }
      line.isCut = false;
      await allSent(page);
      await line.mend();
      await connected(page);

      const isMove = ({ url }) => /\/(actions|messages)$/.test(url);
      const keys = [...new Set(line.writes.filter(isMove).map(({ key }) => key))];
      const sent = keys.map((key) => {
        const tries = line.writes.filter((write) => write.key === key);
        return { body: JSON.parse(tries[0].body), isTaken: tries.some(({ status }) => status === 200) };
      });
      const story = JSON.stringify({ meant: player.meant, sent }, (_, value) =>
        value instanceof RegExp ? String(value) : value,
      );
      assert.equal(sent.length, player.meant.length, story);
      for (const [place, meant] of player.meant.entries()) {
        for (const [name, value] of Object.entries(meant))
          assert.ok(fits(sent[place].body[name], value), `${place} ${name} ${story}`);
      }

      // The rules may refuse a move that was meant. Each of the rest is in the log once, in its place.
      const taken = player.meant.filter((_, place) => sent[place].isTaken);
      const logged = (await table.log()).filter(
        ({ actor, action }) => actor.seat === ann.seat && action.type !== "stir",
      );
      // Rumours, complaints and claims are kept out of the log.
      const isLogged = ({ type, prompt = "" }) => type && type !== "ask_to_host" && !/^(post\/|claim-)/.test(prompt);
      const moves = taken.filter(isLogged);
      assert.deepEqual(
        logged.map(({ action }) => action.type),
        moves.map(({ type }) => type),
        story,
      );
      for (const [place, { action }] of logged.entries()) {
        const known = Object.entries(moves[place]).filter(([name]) => name in action);
        for (const [name, value] of known) assert.ok(fits(action[name], value), `${JSON.stringify(action)} ${story}`);
      }
      const { messages } = await world.api(`${table.api}/rooms/table/messages`, undefined, ann.token);
      const remarks = messages.map(({ text }) => text).filter((text) => text.startsWith("Remark"));
      const said = taken.filter(({ type }) => !type).map(({ text }) => text);
      assert.deepEqual(remarks, said.slice(said.length - remarks.length));
      assert.ok(remarks.length === said.length || messages.length >= 50);

      t.diagnostic(`${sent.length} meant, ${moves.length} logged, ${said.length} said, ${player.doubled} double taps`);
      assert.ok(moves.length > 0 && player.doubled > 0, story);
      await page.evaluate(() => {
        for (const form of document.forms) form.reset();
      });
      await equalsAFreshOne(table, page, story);
    });
  }
}
