/** The server renders every page. This script sends what the reader does, and applies what comes back. */

import { startClock } from "./clock.js";
import { startForms } from "./forms.js";
import { startCopying } from "./invite.js";
import { startPractice } from "./practice.js";
import { startScreen } from "./screen.js";
import { startTable } from "./table.js";

startForms();
startCopying();
startPractice();
const table = document.getElementById("table");
if (table) startTable(table);
const screen = document.getElementById("screen");
if (screen) startScreen(screen);
startClock();
