// Cuts the canvas along the coast and the borders, and names the pieces.

import { LAND_BORDERS, SEA_BORDERS } from "./borders.js";
import { frame } from "./coast.js";
import { curve, wander } from "./curves.js";
import { dot, facesBetween, line, partsOf, pointsOf, simplify, union } from "./geometry.js";
import { OTHER_LAND, SEAS, SUPPLY_CENTRES } from "./places.js";
import { locate, locateAll } from "./projection.js";

/** @import { Shape } from "./geometry.js" */

/** How far a border runs past the coast, so that it still crosses it after rounding. */
const OVERSHOOT = 2;
/** A nameless face smaller than this is a scrap left by a border's loose end. */
const SCRAP_AREA = 600;

/** @typedef {{ shape: Shape, isLand: boolean, province: string | undefined }} Face */

/** @param {string} places */
export const frontier = (places) => simplify(line(curve(locateAll(places)).map(wander)), 0.6);

/** @param {string} places */
export const seaLine = (places) => simplify(line(curve(locateAll(places))), 0.4);

/**
 * @param {Shape[]} lines
 * @param {Shape} area
 */
function trimmed(lines, area) {
  const reach = area.buffer(OVERSHOOT);
  return lines.flatMap((each) => partsOf(each.intersection(reach))).filter((each) => each.getLength() > OVERSHOOT);
}

/**
 * @param {Shape} shape
 * @param {Shape} land
 * @returns {Face}
 */
function identify(shape, land) {
  const isLand = land.intersects(shape.getInteriorPoint());
  const names = Object.entries(isLand ? { ...SUPPLY_CENTRES, ...OTHER_LAND } : SEAS)
    .filter(([, place]) => shape.intersects(dot(locate(place))))
    .map(([name]) => name);
  if (names.length > 1) throw new Error(`No border divides ${names.join(" from ")}`);
  return { shape, isLand, province: names[0] };
}

/**
 * Joins each scrap to the face of its own kind with which it shares the most border.
 * @param {Face[]} faces
 */
function withoutScraps(faces) {
  const kept = faces.filter((face) => face.province || face.shape.getArea() >= SCRAP_AREA);
  for (const scrap of faces.filter((face) => !kept.includes(face))) {
    const [best] = kept
      .map((face) => ({ face, shared: face.shape.intersection(scrap.shape).getLength() }))
      .filter(({ shared }) => shared > 0)
      .sort(
        (a, b) =>
          Number(b.face.isLand === scrap.isLand) - Number(a.face.isLand === scrap.isLand) || b.shared - a.shared,
      );
    if (!best) throw new Error(`The scrap at ${pointsOf(scrap.shape)[0]} has no neighbour to join`);
    best.face.shape = union([best.face.shape, scrap.shape]);
  }
  return kept;
}

/**
 * The faces that fill the canvas. Those with no province are impassable land and lakes.
 * @param {Shape} land
 */
export function cut(land) {
  const canvas = frame();
  const lines = [
    canvas.getBoundary(),
    ...trimmed(partsOf(land.getBoundary()), canvas),
    ...trimmed(Object.values(LAND_BORDERS).map(frontier), land.intersection(canvas)),
    ...trimmed(Object.values(SEA_BORDERS).map(seaLine), canvas.difference(land)),
  ];
  const shapes = facesBetween(lines).filter((shape) => canvas.intersects(shape.getInteriorPoint()));
  return withoutScraps(shapes.map((shape) => identify(shape, land)));
}
