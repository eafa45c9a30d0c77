// The land: Natural Earth's coast, warped, retouched and generalised.

import { createRequire } from "node:module";
import { geoPath } from "d3-geo";
import { feature } from "topojson-client";
import { dot, line, partsOf, polygon, ringsOf, simplify, union } from "./geometry.js";
import { ISLANDS, OTHER_LAND, SUPPLY_CENTRES } from "./places.js";
import { HEIGHT, locate, locateAll, toCanvas, toKilometres, WIDTH } from "./projection.js";
import { ADDED_LAND, ADDED_WATER } from "./retouching.js";

/** @import { Point, Shape } from "./geometry.js" */

/** Inlets narrower than twice this are filled. */
const INLET = 3;
/** Spits narrower than twice this are removed. */
const SPIT = 2.2;
/** Islands smaller than this are dropped before inlets are filled, so that they do not join the mainland. */
const ISLET_AREA = 150;
/** Enclosed water smaller than this is filled. */
const POND_AREA = 700;

/**
 * The canvas, grown by a margin.
 * @param {number} margin
 */
export function frame(margin = 0) {
  const [near, right, bottom] = [0 - margin, WIDTH + margin, HEIGHT + margin];
  return polygon([
    [near, near],
    [right, near],
    [right, bottom],
    [near, bottom],
  ]);
}

/** Every ring of the real coast, on the canvas. */
function realRings() {
  const atlas = createRequire(import.meta.url)("world-atlas/land-50m.json");
  /** @type {Point[][]} */
  const rings = [];
  const draw = geoPath(toKilometres, {
    moveTo: (x, y) => rings.push([toCanvas([x, y])]),
    lineTo: (x, y) => rings.at(-1)?.push(toCanvas([x, y])),
    beginPath() {},
    closePath() {},
    arc() {},
  });
  draw(feature(atlas, atlas.objects.land));
  return rings.filter((ring) => ring.length > 2);
}

/**
 * The area that rings enclose by the even-odd rule, leaving out the small ones.
 * @param {Point[][]} rings
 * @param {number} smallest
 */
function enclosed(rings, smallest) {
  const surround = frame(40);
  return rings
    .map(polygon)
    .filter((area) => area.getArea() >= smallest)
    .map((area) => area.buffer(0).intersection(surround))
    .filter((area) => area.getArea() > 0)
    .reduce((all, area) => all.union(area).difference(all.intersection(area)));
}

/** @param {import("./retouching.js").Strokes} strokes */
const painted = (strokes) =>
  union(Object.values(strokes).map(([width, places]) => line(locateAll(places)).buffer(width / 2)));

/**
 * All the land that is drawn. It runs a little past the frame.
 * @returns {Shape}
 */
export function drawLand() {
  const water = painted(ADDED_WATER);
  const retouched = enclosed(realRings(), ISLET_AREA).union(painted(ADDED_LAND)).difference(water);
  const smoothed = retouched
    .buffer(INLET)
    .buffer(-INLET - SPIT)
    .buffer(SPIT);
  const wanted = Object.values({ ...SUPPLY_CENTRES, ...OTHER_LAND, ...ISLANDS }).map((place) => dot(locate(place)));
  const rings = partsOf(smoothed)
    .filter((mass) => wanted.some((place) => mass.intersects(place)))
    .flatMap(ringsOf);
  return simplify(enclosed(rings, POND_AREA), 0.7);
}
