// A mail server and a web server on loopback, for reminders to go to.

import { once } from "node:events";
import { createServer as createWebServer } from "node:http";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** Mail to this address is always put off, so it stays in the outbox. */
export const SLOW_ADDRESS = "slow@example.org";

/** @param {import("node:net").Server} server */
const portOf = (server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port;

export class Mailbox {
  /** @type {Map<string, string>} The latest letter to each address. */
  letters = new Map();
  web = createWebServer((request, response) => request.resume().on("end", () => response.end()));
  mail = createServer((socket) => this.take(socket));

  static async open() {
    const mailbox = new Mailbox();
    for (const server of [mailbox.web, mailbox.mail]) await once(server.listen(0, "127.0.0.1"), "listening");
    return mailbox;
  }

  /** @param {import("node:net").Socket} socket */
  take(socket) {
    let to = "";
    /** @type {string | null} */
    let letter = null;
    socket.write("220 so\r\n");
    const lines = createInterface(socket).on("error", () => {});
    lines.on("line", (line) => {
      if (letter === null) {
        to = line.match(/^RCPT TO:<(.*)>/)?.[1] ?? to;
        if (line === "DATA") letter = "";
        socket.write(line === "DATA" ? "354 go on\r\n" : "250 so\r\n");
      } else if (line === ".") {
        this.letters.set(to, letter.replaceAll("=\n", ""));
        letter = null;
        socket.write(to === SLOW_ADDRESS ? "451 later\r\n" : "250 so\r\n");
      } else {
        letter += `${line}\n`;
      }
    });
  }

  get url() {
    return `http://127.0.0.1:${portOf(this.web)}`;
  }

  flags() {
    const smtp = `smtp://127.0.0.1:${portOf(this.mail)}`;
    return ["--allow-outbound", this.url, "--smtp-url", smtp, "--mail-from", "games@example.org"];
  }

  /** The key in the link that asks an address to confirm. @param {string} address */
  async keyFor(address) {
    for (let tries = 0; tries < 600; tries++) {
      const key = this.letters.get(address)?.match(/\/mail\/([\w-]+)/)?.[1];
      if (key) return key;
      await sleep(50);
    }
    throw new Error(`no letter came to ${address}`);
  }

  close() {
    this.web.close();
    this.mail.close();
  }
}
