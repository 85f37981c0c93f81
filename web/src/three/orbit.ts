import type { Vec } from "../protocol";

/** Where the eye is: degrees round and above the surface, and how far off in half-widths of it. */
export type Orbit = [yaw: number, pitch: number, distance: number];
/** x, y and height. The surface's longer side runs from −1 to 1. */
export type Point = [x: number, y: number, z: number];

export const firstOrbit: Orbit = [-25, 38, 5];

/** The nearest orbit that shows the surface from above and outside, as short as a link can write it. */
export function tidy([yaw, pitch, distance]: Orbit): Orbit {
  const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
  const round = (value: number, parts: number) => Math.round(value * parts) / parts + 0;
  const turn = yaw - 360 * Math.round(yaw / 360);
  return [round(turn, 10), round(within(pitch, 0, 89), 10), round(within(distance, 2, 12), 100)];
}

/** The orbit after a drag of so many pixels and a zoom. The surface turns with the pointer. */
export function turned([yaw, pitch, distance]: Orbit, [across, down]: Vec, factor: number): Orbit {
  return tidy([yaw - 0.4 * across, pitch + 0.3 * down, distance / factor]);
}

/** At yaw 0 the eye looks along y, with x to its right, as in the plan. */
export function eyeOf([yaw, pitch, distance]: Orbit, target: Point): Point {
  const [round, up] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
  const flat = distance * Math.cos(up);
  return [target[0] + flat * Math.sin(round), target[1] - flat * Math.cos(round), target[2] + distance * Math.sin(up)];
}
