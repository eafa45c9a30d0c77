// Puts the mask back on when the player looks away.

window.addEventListener("blur", () => document.getElementById("plot")?.removeAttribute("open"));
