import { unzigzag, varints } from "../protocol/varint";

/** A closed outline. Where `seam[i]` is set, the edge that ends at vertex i is filled to but not stroked. */
export interface Contour {
  x: Int32Array;
  y: Int32Array;
  seam: Uint8Array;
}

/** Reads so many groups of contours from a backdrop's payload. */
export function decodeContours(payload: Uint8Array, groups: number): Contour[][] {
  const reader = varints(payload);
  function contour(): Contour {
    const length = reader.unsigned();
    const { x, y, seam } = { x: new Int32Array(length), y: new Int32Array(length), seam: new Uint8Array(length) };
    for (let i = 0, across = 0, up = 0; i < length; i++) {
      const code = reader.unsigned();
      seam[i] = code % 2;
      across += unzigzag(Math.floor(code / 2));
      up += reader.signed();
      x[i] = across;
      y[i] = up;
    }
    return { x, y, seam };
  }
  return Array.from({ length: groups }, () => Array.from({ length: reader.unsigned() }, contour));
}

/** Adds a contour to a path, all of it or without its seams. */
export function traceContour(
  path: Pick<CanvasPath, "moveTo" | "lineTo">,
  { x, y, seam }: Contour,
  seams: boolean,
): void {
  path.moveTo(x[x.length - 1], y[y.length - 1]);
  for (let i = 0; i < x.length; i++) {
    if (seam[i] && !seams) path.moveTo(x[i], y[i]);
    else path.lineTo(x[i], y[i]);
  }
}
