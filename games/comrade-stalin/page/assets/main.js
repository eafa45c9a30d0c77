import { setCues } from "../script/senses.js";
import { startPeeking } from "./peek.js";

setCues({
  denunciation: { notes: [392, 311], buzz: [200] },
  coup: { notes: [311, 392, 466], buzz: [100, 60, 100, 60, 200] },
  sentence: { notes: [262], buzz: [80] },
  death: { notes: [196, 147], buzz: [400] },
  alarm: { notes: [1047, 784, 1047, 784, 1047, 784, 1047, 784], buzz: [300, 100, 300, 100, 300] },
});
if (document.getElementById("table")) startPeeking();
