import { describe, expect, test } from "vitest";
import { controls, openPage, wait } from "../../test/page";
import { removeRun, setFormula, setKeys, setMethod, setRunControl, setSettings, setSurface } from "../state/edits";
import { afterRemoving } from "../state/inputs";
import { valuesOf } from "../state/link";
import { isSettled, linkOf } from "../state/state";

const link = "f=ax&let=a:3&start=1,1&run=gd,eta:0.05&run=cg&at=4";
const eta = (value: number, run = 0) => setRunControl(run, controls, "eta", value);

type Page = ReturnType<typeof openPage>;
const valuesIn = ({ store }: Page, key: string) => valuesOf(store.state.drawn, key);

function type({ experiment, store }: Page, text: string): void {
  experiment.edit(setFormula(store.state.scene, text), { inputs: { formula: text }, ongoing: true });
  wait();
}

describe("requests", () => {
  test.each([
    ["a run's slider", eta(0.1), "chart", ["draft", "run", "details"]],
    ["a run's slider, beside Why", eta(0.1), "why", ["draft", "run", "details"]],
    ["a run's slider, beside Views", eta(0.1), "views", ["draft", "details", "run"]],
    ["a surface's slider", setSettings("let", { a: 4 }), "chart", ["draft", "backdrop", "run"]],
  ])("%s that moves, pauses and is released asks for each thing once", (_, edit, panel, requests) => {
    const { server, store, experiment } = openPage(`${link.replace("at=4", "at=0")}&panel=${panel}`);
    experiment.drag(edit, false);
    wait();
    experiment.drag(edit, true);
    wait();
    expect(server.take()).toEqual(requests);
    expect(isSettled(store.state)).toBe(true);
    expect(store.state.gesture).toBe(1);
  });

  test("a release while the run is on its way does not ask again", () => {
    const { server, experiment } = openPage(link);
    server.roundTrip = 100;
    experiment.drag(eta(0.1), false);
    wait(150);
    experiment.drag(eta(0.1), true);
    wait();
    expect(server.take()).toEqual(["draft", "run", "details"]);
  });

  test("a drag that comes back to its start gets the whole runs that the page holds", () => {
    const { server, store, experiment } = openPage(link);
    const { runs } = store.state;
    experiment.drag(eta(0.1), false);
    wait(50);
    expect(store.state.drafting).toBe(true);
    experiment.drag(eta(0.05), true);
    wait();
    expect(server.take()).not.toContain("run");
    expect(store.state.runs).toBe(runs);
  });

  test("after a drag, the next step's marks are fetched for all runs in one request", () => {
    const { server, store, experiment } = openPage(link);
    experiment.drag(eta(0.1), false);
    wait();
    server.take();
    store.set({ playhead: 5 });
    wait(20);
    expect(server.log[0].windows).toMatchObject([
      { run: 0, from: 5 },
      { run: 1, from: 5 },
    ]);
    expect(store.state.marks.flat().map((mark) => mark.name)).toEqual(["0:5", "1:5"]);
  });

  test("a run that was cut off by a refused edit is fetched again", () => {
    const { server, store, experiment } = openPage(link);
    server.work = () => 200;
    experiment.edit(eta(0.1));
    wait(450);
    expect(store.state.runs[1].verdict).toBeNull();
    experiment.edit(eta(-1));
    wait(5000);
    expect([isSettled(store.state), store.state.inputError?.message]).toEqual([true, "bad eta"]);
  });

  test("a busy server is asked again, and the edit stands", () => {
    const page = openPage(link);
    const { answer } = page.server;
    page.server.answer = () => [{ type: "error", message: "busy", retry: 1 }];
    page.experiment.edit(eta(0.1));
    wait(100);
    expect(page.store.state.inputError?.message).toBe("busy");
    page.server.answer = answer;
    wait(2000);
    expect([valuesIn(page, "run")[0], page.store.state.inputError]).toEqual(["gd,eta:0.1", null]);
  });
});

describe("what the user typed", () => {
  test("a mistake stays with its error, and half a formula runs only until the box is left", () => {
    const page = openPage(link);
    type(page, "ay");
    type(page, "ay!");
    expect(valuesIn(page, "f")).toEqual(["ay"]);
    page.experiment.edit(setKeys({ start: "2,2" }));
    wait();
    expect([valuesIn(page, "f"), valuesIn(page, "start")]).toEqual([["ax"], ["2,2"]]);
    expect(page.store.state.inputs.formula).toMatchObject({ text: "ay!", error: { message: "bad formula" } });
    expect(page.store.state.inputError).toBeNull();
  });

  test("a correction takes the error away, and the field follows the experiment again", () => {
    const page = openPage(link);
    type(page, "!");
    type(page, "ay");
    expect(page.store.state.inputs.formula).toEqual({ text: "ay", status: "sent" });
    page.server.take();
    page.experiment.finish();
    expect([page.store.state.inputs, page.server.take()]).toEqual([{}, []]);
  });

  test("a reply leaves alone a field that is being typed in again", () => {
    const { store, experiment } = openPage(link);
    for (const value of [0.1, -1]) {
      experiment.edit(eta(value), { inputs: { "1.eta": String(value) } });
      store.set({ inputs: { "1.eta": { text: "0.", status: "editing" } } });
      wait();
      expect(store.state.inputs["1.eta"]).toEqual({ text: "0.", status: "editing" });
    }
  });

  test("a refused value moves up with its run", () => {
    const { store, experiment } = openPage(link);
    experiment.edit(eta(-1, 1), { inputs: { "2.eta": "-1" } });
    wait();
    experiment.edit(removeRun(0), { rename: afterRemoving(0) });
    wait();
    expect(Object.keys(store.state.inputs)).toEqual(["1.eta"]);
  });

  test("edits made while the server is away all apply, but for the one that it refuses", () => {
    const page = openPage(link);
    const { server, store, experiment } = page;
    server.setOnline(false);
    experiment.edit(setKeys({ start: "2,2" }), { screen: { stretch: "1" } });
    experiment.edit(eta(-1), { inputs: { "1.eta": "-1" } });
    experiment.edit(setMethod(1, "adam"));
    experiment.drag(eta(0.3, 1), true, { inputs: { "2.eta": "0.3" } });
    wait();
    expect(isSettled(store.state)).toBe(false);
    server.setOnline(true);
    wait();
    expect([valuesIn(page, "start"), valuesIn(page, "run")]).toEqual([["2,2"], ["gd,eta:0.05", "adam,eta:0.3"]]);
    expect(store.state).toMatchObject({ waiting: false, screen: { stretch: "1" } });
    expect(store.state.inputs).toEqual({ "1.eta": expect.objectContaining({ text: "-1", status: "refused" }) });
  });

  test("opening a link empties the fields, and drops an edit on its way", () => {
    const { store, experiment } = openPage(link);
    experiment.edit(eta(0.1), { inputs: { "1.eta": "0.1" } });
    experiment.open("f=y&run=gd,eta:1&at=2");
    wait();
    expect([linkOf(store.state), store.state.inputs]).toEqual(["f=y&run=gd,eta:1&v=1&at=2", {}]);
  });
});

describe("what the user set", () => {
  test("a new formula refits only the defaults", () => {
    const page = openPage(link);
    type(page, "ax ");
    expect(valuesIn(page, "run")).toEqual(["gd,eta:0.05", "cg,eta:3"]);
  });

  test("a constant that leaves the formula has its value when it returns", () => {
    const page = openPage(link);
    type(page, "x");
    page.experiment.finish();
    expect(valuesIn(page, "let")).toEqual([]);
    type(page, "ax");
    expect(valuesIn(page, "let")).toEqual(["a:3"]);
  });

  test("a canonical link's values outlast typing, and only those set since outlast a change of surface", () => {
    const page = openPage("v=1&f=x&run=gd,eta:0.05&run=cg,eta:0.06");
    type(page, "xy");
    expect(valuesIn(page, "run")).toEqual(["gd,eta:0.05", "cg,eta:0.06"]);
    page.experiment.edit(eta(0.2));
    page.experiment.edit(setSurface(page.store.state.scene, "beale"));
    wait();
    expect(valuesIn(page, "run")).toEqual(["gd,eta:0.2", "cg,eta:0"]);
  });
});

test("a link names the last step, and the playhead keeps to the end from there", () => {
  const { store, experiment } = openPage(link.replace("at=4", "at=20"));
  experiment.edit(eta(0.1));
  wait();
  expect([store.state.playhead, valuesOf(linkOf(store.state), "at")]).toEqual([Number.POSITIVE_INFINITY, ["20"]]);
});
