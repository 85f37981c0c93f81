// The few parts of a browser that the state and the feeds use, with a clock that the tests move.

import { afterEach, beforeEach, vi } from "vitest";

const boot = { messages: {}, mode: "page" };
let page = new EventTarget();

Object.assign(globalThis, {
  document: { getElementById: () => ({ textContent: JSON.stringify(boot) }), documentElement: { dataset: {} } },
  matchMedia: () => ({ matches: false }),
  requestAnimationFrame: (call: () => void) => setTimeout(call, 16),
  cancelAnimationFrame: (frame: number) => clearTimeout(frame),
  addEventListener: (type: string, listen: EventListener) => page.addEventListener(type, listen),
  dispatchEvent: (event: Event) => page.dispatchEvent(event),
});

beforeEach(() => {
  page = new EventTarget();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});
