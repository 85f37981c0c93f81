// The page's state and feeds, on a server that knows one kind of link: runs with an η, and a formula.

import { vi } from "vitest";
import { feedBackdrops } from "../src/feeds/backdrops";
import { feedDetails } from "../src/feeds/details";
import { Experiment } from "../src/feeds/experiment";
import { decode, idOf, join, settingsOf, split, valuesOf, withKeys, withSettings } from "../src/state/link";
import { initialState } from "../src/state/state";
import { Store } from "../src/state/store";
import { Requests } from "../src/transport/requests";
import { type Answer, FakeServer, type Sent } from "./server";

export const controls = [{ key: "eta", label: "", help: "", value: 0, min: 0, max: 1, auto: true }];
const steps = 20;

function answer(request: Sent): Answer[] {
  const { experiment, screen } = split(String(request.link));
  const formula = decode(valuesOf(experiment, "f")[0] ?? "");
  const lists = valuesOf(experiment, "run");
  if (formula.includes("!")) return [{ type: "error", message: "bad formula" }];
  if (lists.some((list) => Number(settingsOf(list).eta) < 0)) return [{ type: "error", message: "bad eta" }];
  const verdict = { status: "budget", steps };
  if (request.type === "backdrop") return [{ type: "backdrop" }];
  if (request.type === "draft") {
    return [
      { type: "draft", centre: [0, 0], quantum: 1, runs: lists.map(() => ({ ...verdict, points: 1 })), bytes: 64 },
    ];
  }
  if (request.type === "details") {
    return (request.windows as { run: number; from: number; count: number }[]).map(({ run, from, count }) => ({
      type: "details",
      run,
      details: Array.from({ length: count }, (_, i) => ({ k: from + i, marks: [{ name: `${run}:${from + i}` }] })),
    }));
  }
  // The default η depends on the formula, and the constants that the formula lacks are dropped.
  const run = lists.map((list) => withSettings(list, { eta: settingsOf(list).eta ?? formula.length, steps: null }));
  const constants = Object.entries(settingsOf(valuesOf(experiment, "let")[0] ?? "")).filter(([a]) =>
    formula.includes(a),
  );
  const link = join(
    withKeys(experiment, { v: "1", run, let: withSettings("", Object.fromEntries(constants)) || null }),
    screen,
  );
  const runs = lists.map((list) => ({ method: idOf(list), controls }));
  return [
    { type: "scene", link, runs, warnings: [], surface: { id: "" }, layers: [] },
    ...runs.flatMap((_, run) => [
      { type: "steps", run, first: 0, count: steps + 1, bytes: 48 * (steps + 1) },
      { type: "end", run, ...verdict },
    ]),
  ];
}

export const wait = (milliseconds = 1000) => vi.advanceTimersByTime(milliseconds);

export function openPage(link: string) {
  const server = new FakeServer(answer);
  const store = new Store({ ...initialState, viewport: { box: [0, 1, 0, 1], width: 9, height: 9, pixel: 0.1 } });
  const requests = new Requests(server.connect, (connection) => store.set({ connection }));
  const experiment = new Experiment(store, requests);
  experiment.open(link);
  feedDetails({ store, requests });
  feedBackdrops({ store, requests });
  wait();
  server.take();
  return { server, store, experiment };
}
