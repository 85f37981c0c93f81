import type { Detail } from "../protocol";

const capacity = 160;

export interface Window {
  from: number;
  stride: number;
  count: number;
}

/** The details of one run's steps that have been fetched, and which to fetch next. */
export class DetailCache {
  private readonly details = new Map<number, Detail>();

  add(details: Detail[]): void {
    for (const detail of details) this.details.set(detail.k, detail);
    for (const k of this.details.keys()) {
      if (this.details.size <= capacity) break;
      this.details.delete(k);
    }
  }

  /** The detail of a step, or of the latest one at most `slack` before it. */
  near(step: number, slack: number): Detail | undefined {
    let best = this.details.get(step);
    if (best || slack === 0) return best;
    for (const [k, detail] of this.details) {
      if (k < step && k >= step - slack && k > (best?.k ?? -1)) best = detail;
    }
    return best;
  }

  /** At rest: the step itself first, for it is awaited, and then those that one key would reach. */
  missingAround(step: number, last: number): Window | undefined {
    const from = [step, step + 1, step - 1].find((k) => k >= 0 && k <= last && !this.details.has(k));
    return from === undefined ? undefined : { from, stride: 1, count: from > step ? 6 : 1 };
  }

  /** In play: the next second's worth, at no more than some 20 details a second. */
  missingAhead(step: number, last: number, stepsPerSecond: number): Window | undefined {
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(stepsPerSecond / 20)));
    const horizon = Math.min(last, step + Math.max(stepsPerSecond, 2));
    for (let from = Math.ceil(step / stride) * stride; from <= horizon; from += stride) {
      if (!this.details.has(from)) return { from, stride, count: 24 };
    }
    return horizon === last && !this.details.has(last) ? { from: last, stride: 1, count: 1 } : undefined;
  }
}
