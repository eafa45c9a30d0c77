// Generates the shapes of the standard Diplomacy map. Run it with `npm run map`.

import { writeFileSync } from "node:fs";
import { LAND_BORDERS } from "./borders.js";
import { drawLand } from "./coast.js";
import { cut, frontier, seaLine } from "./cutting.js";
import { partsOf, pointsOf, ringsOf } from "./geometry.js";
import { CANALS, COASTS, OTHER_LAND, SEAS, SUPPLY_CENTRES } from "./places.js";
import { place } from "./placing.js";
import { HEIGHT, locate, WIDTH } from "./projection.js";

const OUTPUT = new URL("../../crates/diplomacy/maps/standard.shapes.json", import.meta.url);
const CREDIT = "Coastline from Natural Earth, public domain.";

const land = drawLand();
const faces = cut(land);

/** @param {string} name */
function province(name) {
  const face = faces.find((each) => each.province === name);
  if (!face) throw new Error(`The point given for ${name} is on the wrong side of the coast`);
  const rings = ringsOf(face.shape);
  const town = SUPPLY_CENTRES[name];
  /** @type {[string, import("./geometry.js").Point][]} */
  const shores = Object.entries(COASTS[name] ?? {}).map(([coast, at]) => [coast, locate(at)]);
  return { rings: rings.map((ring) => ring.flat()), ...place(rings, town ? locate(town) : undefined, shores) };
}

/** @param {boolean} isLand */
const nameless = (isLand) =>
  faces
    .filter((face) => !face.province && face.isLand === isLand)
    .flatMap((face) => ringsOf(face.shape))
    .map((ring) => ring.flat());

const canals = [...Object.values(CANALS).map(seaLine), frontier(LAND_BORDERS["DEN SWE"])]
  .flatMap((canal) => partsOf(canal.intersection(land)))
  .map((canal) => pointsOf(canal).flat().map(Math.round));

/** @param {number[][]} lines */
const list = (lines) => `[\n${lines.map((line) => JSON.stringify(line)).join(",\n")}\n]`;

const provinces = Object.keys({ ...SUPPLY_CENTRES, ...OTHER_LAND, ...SEAS })
  .sort()
  .map((name) => `"${name}":${JSON.stringify(province(name))}`);

writeFileSync(
  OUTPUT,
  `{"width":${WIDTH},"height":${HEIGHT},"credit":"${CREDIT}",
"provinces":{\n${provinces.join(",\n")}\n},
"impassable":${list(nameless(true))},
"lakes":${list(nameless(false))},
"canals":${list(canals)}}
`,
);
