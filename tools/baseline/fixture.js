/** Never run. It is checked with the browser's scripts, and a suppression that suppresses nothing is an error. */

const { body } = document;

// @ts-expect-error Safari 17.4
body.checkVisibility();
// @ts-expect-error Safari 17
body.popover = "auto";
// @ts-expect-error Not in Safari
navigator.vibrate(1);
// @ts-expect-error Safari 17
URL.canParse("/");
// @ts-expect-error Safari 16.4
new CSSStyleSheet();
// @ts-expect-error Safari 16.4 added the second parameter.
new FormData(undefined, body);
// @ts-expect-error A bare name throws where it is missing, even before `?.`.
Notification?.requestPermission();
// @ts-expect-error The same, for a function
requestIdleCallback?.(() => {});
// @ts-expect-error Safari 16.4
new window.CompressionStream("gzip");
// @ts-expect-error Safari 17.2
CSS.highlights.clear();
// @ts-expect-error The library stops at ES2022, since TypeScript's ES2023 holds more than Safari 16.0.
[1].toSorted();
// @ts-expect-error Safari 17.4
Promise.withResolvers();
// @ts-expect-error Safari 17
/a/v.test("a");
// biome-ignore lint/plugin: Safari 16.4
/(?<=a)b/.test("ab");
// biome-ignore lint/plugin: Safari 16.4
new RegExp("(?<!a)".concat("b")).test("ab");

export class Early {
  // biome-ignore lint/plugin: Safari 16.4
  static {
    body.remove();
  }
  name = /(?<name>a)/;
}

body.checkVisibility?.();
navigator.vibrate?.(1);
window.Notification?.requestPermission();
window.requestIdleCallback?.(() => {});
body.replaceChildren(structuredClone([""]).at(-1) ?? "");
document.createElement("form").requestSubmit();
