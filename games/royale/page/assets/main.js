/** The map, and the orders and writs that are given on it. */

import { afterUpdate, isolated } from "../script/hooks.js";
import { showAtlases, startAtlases } from "./atlas.js";
import { showOrders, startOrders } from "./orders.js";
import { showWrit, startWrit } from "./writ.js";

isolated(startAtlases);
isolated(startOrders);
isolated(document.getElementById("table") ? startWrit : showAtlases);
afterUpdate(showOrders);
afterUpdate(showWrit);
afterUpdate(showAtlases);
