/** The map, and the orders and writs that are given on it. */

import { afterUpdate } from "../script/hooks.js";
import { showAtlases, startAtlases } from "./atlas.js";
import { showOrders, startOrders } from "./orders.js";
import { showWrit, startWrit } from "./writ.js";

startAtlases();
startOrders();
if (document.getElementById("table")) startWrit();
afterUpdate(showOrders);
afterUpdate(showWrit);
afterUpdate(showAtlases);
