/** Buttons that copy a link, or other text. */

import { onClick, one } from "./dom.js";
import { toast } from "./toast.js";

export function startCopying() {
  onClick("[data-copy]", async (button) => {
    const box = one(`#${button.dataset.copy}`, HTMLElement);
    if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
    box.select();
    // The clipboard API needs HTTPS. The older command works on a home network.
    const copied = await (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    toast(copied ? "Copied." : "It is selected. Copy it with your browser's menu.", "news");
  });
}
