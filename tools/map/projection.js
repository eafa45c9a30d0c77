// From longitude and latitude to the canvas: an equal-area projection, then lenses that make room where it is crowded.

import { geoAzimuthalEqualArea } from "d3-geo";

/** @import { Point } from "./geometry.js" */

export const WIDTH = 2000;
export const HEIGHT = 1800;

const EARTH_RADIUS = 6371;

/** Projects to kilometres from the middle of Europe, and cuts off the far side of the world. */
export const toKilometres = geoAzimuthalEqualArea()
  .rotate([-14, -51])
  .scale(EARTH_RADIUS)
  .translate([0, 0])
  .clipAngle(55);

/**
 * Each lens multiplies the area at its middle by `gain`, fading over `reach` kilometres, and pushes the rest of the
 * map outwards or draws it in.
 * @type {{ at: Point, reach: number, gain: number }[]}
 */
const LENSES = [
  { at: [-3, 55], reach: 480, gain: 2.5 }, // Britain
  { at: [4.5, 51], reach: 330, gain: 1.9 }, // The Low Countries
  { at: [9.8, 56.6], reach: 300, gain: 2 }, // Denmark
  { at: [13.5, 48.5], reach: 450, gain: 1.35 }, // Germany and Austria
  { at: [13, 42.3], reach: 430, gain: 2.1 }, // Italy
  { at: [21.5, 41.5], reach: 400, gain: 1.6 }, // The Balkans
  { at: [28, 40.7], reach: 280, gain: 1.4 }, // The straits
  { at: [45, 56], reach: 1200, gain: 0.45 }, // Russia
  { at: [18, 69], reach: 950, gain: 0.45 }, // Lapland
  { at: [-14, 63], reach: 700, gain: 0.5 }, // The North Atlantic
  { at: [-7, 39], reach: 800, gain: 0.74 }, // Iberia
  { at: [41, 38], reach: 800, gain: 0.6 }, // Eastern Anatolia
];

/**
 * Each stretch scales the map by `gain` in one direction, `angle` degrees clockwise from the canvas's x axis. It
 * fades over `across` kilometres in that direction and `along` kilometres in the other.
 * @type {{ at: Point, angle: number, across: number, along: number, gain: number }[]}
 */
const STRETCHES = [
  { at: [-3, 55.5], angle: 12, across: 240, along: 520, gain: 1.55 }, // Northern Britain
  { at: [20, 67], angle: 90, across: 450, along: 1600, gain: 0.8 }, // Lapland
  { at: [14.2, 41.8], angle: -45, across: 170, along: 420, gain: 1.35 }, // The Italian peninsula
];

/** The part of the warped plane that the canvas shows, in kilometres. */
const VIEW = { left: -2060, top: -2370, width: 4780 };

/** @typedef {(point: Point) => Point} Warp */

/** @type {Warp[]} */
const warps = [];

/** @type {Warp} */
const warp = (point) => warps.reduce((moved, step) => step(moved), point);

/** @param {Point} place */
function unwarped(place) {
  const point = toKilometres(place);
  if (!point) throw new Error(`${place} cannot be projected`);
  return point;
}

for (const { at, reach, gain } of LENSES) {
  const [cx, cy] = warp(unwarped(at));
  warps.push(([x, y]) => {
    const spread = ((x - cx) ** 2 + (y - cy) ** 2) / reach ** 2 || Number.EPSILON;
    const scale = Math.sqrt(1 - ((gain - 1) * Math.expm1(-spread)) / spread);
    return [cx + (x - cx) * scale, cy + (y - cy) * scale];
  });
}

for (const { at, angle, across, along, gain } of STRETCHES) {
  const [cx, cy] = warp(unwarped(at));
  const [dx, dy] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  warps.push(([x, y]) => {
    const u = (x - cx) * dx + (y - cy) * dy;
    const v = (y - cy) * dx - (x - cx) * dy;
    const push = (gain - 1) * across * Math.tanh(u / across) * Math.exp(-((v / along) ** 2) - (u / (5 * across)) ** 2);
    return [x + push * dx, y + push * dy];
  });
}

/**
 * Warps a point given in kilometres onto the canvas.
 * @type {Warp}
 */
export function toCanvas(point) {
  const [x, y] = warp(point);
  const scale = WIDTH / VIEW.width;
  return [(x - VIEW.left) * scale, (y - VIEW.top) * scale];
}

/**
 * The canvas point for a "longitude,latitude".
 * @param {string} place
 */
export function locate(place) {
  const [longitude = Number.NaN, latitude = Number.NaN] = place.split(",").map(Number);
  if (Number.isNaN(longitude + latitude)) throw new Error(`"${place}" is not a longitude and a latitude`);
  return toCanvas(unwarped([longitude, latitude]));
}

/**
 * The canvas points for places separated by spaces.
 * @param {string} places
 */
export const locateAll = (places) => places.split(" ").map(locate);
