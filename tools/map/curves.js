// Turns the few points of a drawn border into a line fit to show.

import alea from "alea";
import { createNoise2D } from "simplex-noise";

/** @import { Point } from "./geometry.js" */

/** The longest step along a curve, in canvas units. */
const STEP = 3;

/** The waves that make a frontier wander. */
const WAVES = [
  { length: 60, height: 3.2 },
  { length: 22, height: 1.5 },
];

const noiseX = createNoise2D(alea("x"));
const noiseY = createNoise2D(alea("y"));

/**
 * A smooth curve through the points: a Hermite spline, with tangents as long as each span so that it does not loop.
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function curve(points) {
  return points.flatMap((from, i) => {
    const to = points[i + 1];
    if (!to) return [from];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const leaving = heading(points[i - 1] ?? from, to);
    const arriving = heading(from, points[i + 2] ?? to);
    const steps = Math.ceil(length / STEP);
    return Array.from({ length: steps }, (_, step) => {
      const t = step / steps;
      /** @param {0 | 1} axis */
      const along = (axis) =>
        from[axis] +
        (to[axis] - from[axis]) * t * t * (3 - 2 * t) +
        length * t * (1 - t) * (leaving[axis] * (1 - t) - arriving[axis] * t);
      return /** @type {Point} */ ([along(0), along(1)]);
    });
  });
}

/** @type {(from: Point, to: Point) => Point} */
function heading([x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  return [(x1 - x0) / length, (y1 - y0) / length];
}

/**
 * Nudges a point by an amount that depends only on where it is, so lines that met still meet.
 * @type {(point: Point) => Point}
 */
export function wander([x, y]) {
  /** @param {(x: number, y: number) => number} noise */
  const nudge = (noise) => WAVES.reduce((sum, { length, height }) => sum + height * noise(x / length, y / length), 0);
  return [x + nudge(noiseX), y + nudge(noiseY)];
}
