import { afterUpdate } from "../script/hooks.js";
import { showFound, startFinder } from "./finder.js";

startFinder();
afterUpdate(showFound);
