/** A bar of a histogram: the answers from `from` to `to`. One that is open-ended has an infinite end. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** With no more different values than this, each has a bar of its own. */
const mostBars = 8;

/** The least of 1, 2, 5, 10, 20, … times a power of ten that is at least so wide. */
function roundWidth(width: number): number {
  const unit = 10 ** Math.floor(Math.log10(width));
  return unit * ([1, 2, 5].find((factor) => factor * unit >= width) ?? 10);
}

/** Sorts rising numbers into a few bins. The outer tenth at either end cannot squeeze the rest into one. */
export function binsOf(numbers: number[]): Bin[] {
  const count = (holds: (x: number) => boolean) => numbers.filter(holds).length;
  const distinct = [...new Set(numbers)];
  if (distinct.length <= mostBars) return distinct.map((x) => ({ from: x, to: x, count: count((y) => y === x) }));
  const cut = Math.ceil(numbers.length / 10);
  const [low, high] = [numbers[cut], numbers[numbers.length - 1 - cut]];
  const below = (to: number) => ({ from: Number.NEGATIVE_INFINITY, to, count: count((x) => x < to) });
  const width = roundWidth((high - low) / (mostBars - 3));
  const edge = (i: number) => Number(((Math.floor(low / width) + i) * width).toPrecision(12));
  const edges = Array.from({ length: mostBars }, (_, i) => edge(i));
  const inner: Bin[] = edges.slice(1).flatMap((to, i) => {
    const from = edges[i];
    return from <= high && from < to ? [{ from, to, count: count((x) => x >= from && x < to) }] : [];
  });
  if (inner.length === 0) inner.push({ from: low, to: high, count: count((x) => x >= low && x <= high) });
  const [first, last] = [below(inner[0].from), inner[inner.length - 1].to];
  const rest = numbers.length - inner.reduce((sum, bin) => sum + bin.count, first.count);
  const above = {
    from: last > inner[0].from ? last : numbers[numbers.length - rest],
    to: Number.POSITIVE_INFINITY,
    count: rest,
  };
  return [...(first.count > 0 ? [first] : []), ...inner, ...(rest > 0 ? [above] : [])];
}
