/** Shows a reminder that was pushed, and opens its table when it is tapped. It caches nothing. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => {
  /** @type {{title: string, text: string, ends: number | null, table: string}} */
  const { title, text, ends, table } = event.data?.json() ?? {};
  const when = ends && new Date(ends).toLocaleString("en-GB", { weekday: "long", hour: "2-digit", minute: "2-digit" });
  // Each takes the place of its table's last, and still buzzes.
  const options = { body: when ? `${text} It ends ${when}.` : text, tag: table, renotify: true, data: `/t/${table}` };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

/** @param {string} path */
async function open(path) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}
