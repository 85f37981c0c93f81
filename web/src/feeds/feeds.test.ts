import { expect, test } from "vitest";
import { controls, openPage, wait } from "../../test/page";
import { setMethod, setRunControl, setSettings } from "../state/edits";
import { Player } from "../state/player";
import { isSettled } from "../state/state";

const link = "f=ax&let=a:3&run=gd,eta:0.05&at=4";
const eta = (value: number) => setRunControl(0, controls, "eta", value);

test("a drag that goes on asks for no whole run, and its last contours are fine ones", () => {
  const { server, experiment } = openPage(link);
  for (let a = 4; a < 14; a++) {
    experiment.drag(setSettings("let", { a }), false);
    wait(50);
  }
  expect(server.log.map((request) => request.type)).not.toContain("run");
  wait();
  const drafts = server.log.filter((request) => request.type === "backdrop").map((request) => request.draft);
  expect(drafts.slice(-2)).toEqual([true, false]);
});

test("a draft that arrives after the whole run does not replace it", () => {
  const { server, store, experiment } = openPage(link);
  server.work = (request) => (request.type === "draft" ? 500 : 0);
  experiment.drag(eta(0.1), false);
  wait();
  expect(isSettled(store.state)).toBe(true);
});

test("an opened link keeps the reader's theme, and drops the rest of the screen", () => {
  const { store, experiment } = openPage(`${link}&theme=dark&stretch=1`);
  experiment.open("f=y&run=gd&panel=why");
  wait();
  expect(store.state.screen).toEqual({ theme: "dark", panel: "why" });
});

test("a playhead that the end happens to meet stays on its step", () => {
  const { store, experiment } = openPage(link);
  experiment.edit(eta(0.1));
  wait();
  store.set({ playhead: 20 });
  experiment.edit(eta(0.2));
  expect(store.state.playhead).toBe(20);
});

test("a step with no details is asked for once, and another method's marks do not stand in", () => {
  const { server, store, experiment } = openPage(link);
  const { answer } = server;
  expect(store.state.marks[0]).toHaveLength(1);
  server.answer = (request) =>
    request.type === "details" ? [{ type: "details", run: 0, details: [] }] : answer(request);
  experiment.edit(setMethod(0, "cg"));
  wait();
  expect([server.take(), store.state.marks]).toEqual([["run", "details"], [[]]]);
});

test("the player keeps to the end once there, and steps back into the last phase", () => {
  const { store } = openPage(`${link}&phase=1`);
  store.state.scene.runs[0].phases = ["a", "b", "c"];
  const player = new Player(store);
  player.step(-1);
  expect([store.state.playhead, store.state.screen.phase]).toEqual([3, "3"]);
  player.seek(20);
  expect(store.state.playhead).toBe(Number.POSITIVE_INFINITY);
});

test("views that a setting brought go with it, as they would on a reload", () => {
  const { server, store, experiment } = openPage(link);
  const { answer } = server;
  server.answer = (request) =>
    request.type === "details" && request.link.includes("eta:0.1")
      ? [{ type: "details", run: 0, details: [3, 4, 5].map((k) => ({ k, marks: [], panels: [{}] })) }]
      : answer(request);
  const shown = [0.1, 0.2].map((value) => {
    experiment.edit(eta(value));
    wait();
    return store.state.hasViews;
  });
  expect(shown).toEqual([true, false]);
});

test("of two drafts that arrive within a frame, the second is drawn in the next", () => {
  const { store, experiment } = openPage(link);
  const drawn = [0.1, 0.2].map((value) => {
    experiment.drag(eta(value), false);
    wait(2);
    return store.state.drawn;
  });
  expect(drawn[0]).toContain("eta:0.1");
  expect(drawn[1]).toBe(drawn[0]);
  wait(16);
  expect(store.state.drawn).toContain("eta:0.2");
});

test("drafts that come one a frame are all drawn, even if one comes early", () => {
  const { store, experiment } = openPage(link);
  const drawn: string[] = [];
  store.watch(
    (state) => [state.drawn],
    (state) => drawn.push(state.drawn.match(/eta:([\d.]+)/)[1]),
  );
  // The third arrives just as the frame ends, while the second still waits.
  for (const [value, pause] of [
    [0.1, 2],
    [0.2, 14],
    [0.3, 40],
  ]) {
    experiment.drag(eta(value), false);
    wait(pause);
  }
  expect(drawn).toEqual(["0.05", "0.1", "0.2", "0.3"]);
});

test("a draft that brings the views shows them at once, and no details are asked for until the pause", () => {
  const { server, store, experiment } = openPage(`${link}&panel=views`);
  const { answer } = server;
  const detail = { k: 4, marks: [], panels: [{ id: "data" }] };
  server.answer = (request) =>
    answer(request).map((frame) => (request.panelsOf === 1 ? { ...frame, runs: [{ points: 1, detail }] } : frame));
  experiment.drag(eta(0.1), false);
  wait(50);
  expect([server.take(), store.state.detail]).toEqual([["draft"], detail]);
  wait();
  expect(server.take()).toEqual(["run", "details"]);
});
