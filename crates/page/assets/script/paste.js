/** A link that is pasted onto any page is opened. A Home Screen app has no address bar to paste it into. */

const OURS = /\/(link|me|invitation)\/[0-9a-f]{20}/i;
const LONGEST = 2000;

export function startPasting() {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    // Nobody's name is a link, and that is the one field that a newcomer sees.
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not(#your-name)");
    if (isTyping || text.length > LONGEST || !OURS.test(text)) return;
    event.preventDefault();
    location.assign(`/recover?link=${encodeURIComponent(text)}`);
  });
}
