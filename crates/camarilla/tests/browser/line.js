// A bad network between one browser and the server.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * While it `isCut`, a page can still be loaded, but nothing else passes. `spoil` is given each request, and may ask
 * for it to be held up `before` or `after` the server, for its answer to be `lost`, and for it to arrive `again` later.
 */
export async function badLine(port) {
  const sockets = new Set();
  const strays = [];
  const line = { isCut: false, lag: 0, spoil: () => ({}), writes: [] };

  const deliver = async ({ method, url, headers }, body) => {
    const [response] = await once(
      request({ host: "127.0.0.1", port, method, path: url, headers }).end(body),
      "response",
    );
    const content = await buffer(response);
    const key = headers["idempotency-key"];
    if (key) line.writes.push({ key, url, status: response.statusCode, body: String(body) });
    return { response, content };
  };

  const serve = async (asked, answer) => {
    const body = await buffer(asked);
    if (line.isCut && asked.method !== "GET") return asked.socket.destroy();
    const { before = 0, after = 0, lost = false, again } = line.spoil(asked) ?? {};
    await sleep(before);
    const { response, content } = await deliver(asked, body);
    if (again && response.statusCode === 200) strays.push(sleep(again).then(() => deliver(asked, body)));
    await sleep(after);
    if (lost) return asked.socket.destroy();
    answer.writeHead(response.statusCode, response.headers).end(content);
  };

  const server = createServer((asked, answer) => serve(asked, answer).catch(() => asked.socket.destroy()));
  server.on("upgrade", ({ url, headers }, near) => {
    near.on("error", () => {});
    if (line.isCut) return near.destroy();
    const far = connect(port, "127.0.0.1").on("error", () => {});
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    near.pipe(far);
    let turn = Promise.resolve();
    far.on("data", (data) => {
      turn = Promise.all([turn, sleep(line.lag)]).then(() => near.write(data));
    });
    far.on("close", () => turn.then(() => near.destroy()));
    near.on("close", () => [far.destroy(), sockets.delete(near)]);
    sockets.add(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const cut = () => {
    line.isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return Object.assign(line, {
    port: server.address().port,
    cut,
    /** Resolves once every stray request has arrived. */
    mend() {
      Object.assign(line, { isCut: false, lag: 0, spoil: () => ({}) });
      return Promise.all(strays.splice(0));
    },
    close() {
      cut();
      server.close().closeAllConnections();
    },
  });
}
