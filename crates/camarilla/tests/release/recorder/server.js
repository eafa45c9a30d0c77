// Runs the released binary.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export class Binary {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /**
   * With an empty environment, since `--help` prints the values of variables.
   * @param {string[]} args @param {string} [input]
   */
  run(args, input = "") {
    return execFileSync(this.path, args, { env: {}, input, encoding: "utf8" });
  }

  /** @param {string} database @param {string[]} flags */
  async serve(database, flags) {
    const args = ["serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--database", database, ...flags];
    const child = spawn(this.path, args, { env: {}, stdio: ["ignore", "pipe", "inherit"] });
    process.on("exit", () => child.kill());
    const [line] = await once(createInterface(child.stdout), "line");
    const stop = async () => {
      child.kill();
      await once(child, "exit");
    };
    return { url: `http://${line.split("http://")[1]}`.replace(/\/$/, ""), stop };
  }
}
