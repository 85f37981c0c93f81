import type { Mark, Vec } from "../protocol";
import { gridOf } from "./cells";
import { projectionOf } from "./marks";
import { distance, inside, type Projection } from "./projection";
import { planeItems, screenItems } from "./shapes";

/** How far from an item, in pixels, a pointer still picks it. */
export function reachOf(event: PointerEvent): number {
  return event.pointerType === "mouse" ? 12 : 24;
}

/** Where an event lies within an element, in CSS pixels. */
export function pointOf(event: MouseEvent, element: Element): Vec {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The pickable item nearest to a point of the screen and within reach, from 1; 0 if there is none. */
export function pickAt(marks: Mark[], outer: Projection, at: Vec, reach: number): { item: number; away: number } {
  let best = { item: 0, away: reach };
  if (!inside(outer.frame, at)) return best;
  for (const mark of marks.filter((mark) => mark.pickable)) {
    distances(mark, projectionOf(mark, outer), at).forEach((away, i) => {
      if (away < best.away) best = { item: i + 1, away };
    });
  }
  return best;
}

function distances(mark: Mark, projection: Projection, at: Vec): number[] {
  const [x, y] = projection.invert(...at);
  const within = (value: number, a: number, b: number) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), value));
  const toBox = ([[x0, y0], [x1, y1]]: Vec[]) => distance(at, projection.point(within(x, x0, x1), within(y, y0, y1)));
  const grid = gridOf(mark);
  if (grid) {
    const [x0, x1, y0, y1] = grid.box;
    const edge = (row: number) => y0 + ((y1 - y0) * row) / grid.rows;
    return Array.from({ length: grid.rows }, (_, row) =>
      toBox([
        [x0, edge(row)],
        [x1, edge(row + 1)],
      ]),
    );
  }
  if (mark.shape === "boxes") return planeItems(mark).map(toBox);
  return screenItems(mark, projection, 1).map((item) => Math.min(...item.map((point) => distance(point, at))));
}
