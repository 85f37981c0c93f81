import type { App } from "../app/app";
import { t } from "../base/boot";
import { el } from "../base/dom";
import type { Scene } from "../protocol";
import { setRunSettings, type Value } from "../state/edits";
import { ownStart, runSettings, startKeys } from "../state/own";
import { bindText, setInput } from "./inputs";
import { numberBox, problemsOf } from "./number-box";

/** The fields for a run's label and its own start. `inLink` gives the run's place in the link. */
export function ownFields({ store, experiment }: App, place: number, inLink: () => number) {
  const set = (changes: Record<string, Value>, inputs?: Record<string, string>) =>
    experiment.edit(setRunSettings(inLink(), changes), { inputs });

  const name = `${place + 1}.label`;
  const label: HTMLInputElement = el("input", {
    class: "number words",
    type: "text",
    autocomplete: "off",
    enterkeyhint: "done",
    "data-label": place + 1,
    oninput: () => setInput(store, name, { text: label.value, status: "editing" }),
    onkeydown: (event: KeyboardEvent) => event.key === "Enter" && !event.isComposing && handIn(),
    onblur: handIn,
  });
  function handIn(): void {
    if (store.state.inputs[name]?.status === "editing")
      set({ label: label.value.trim() || null }, { [name]: label.value });
  }
  let inForce = "";
  const text = bindText(store, name, label, () => inForce);

  const share = () => set(Object.fromEntries(startKeys.map((key) => [key, null])));
  const boxes = startKeys.map((key, axis) =>
    numberBox(
      store,
      t("Start of run {n}, coordinate {axis}", { n: place + 1, axis: axis + 1 }),
      `${place + 1}.${key}`,
      (value, inputs) => set({ [key]: value }, inputs),
      () => set({ [key]: null }),
    ),
  );
  const shared = el(
    "button",
    { class: "link", "data-action": "share-start", onclick: share },
    t("Start with the others"),
  );
  const starts = el(
    "div",
    {},
    el("div", { class: "row" }, el("span", {}, t("own start")), ...boxes.map((box) => box.input)),
    problemsOf(boxes),
    shared,
  );
  const element = el(
    "div",
    { class: "own-fields" },
    el("label", { class: "row" }, el("span", {}, t("label")), label),
    text.problem,
    starts,
  );

  function show(scene: Scene): void {
    const own = ownStart(scene.link, place, scene.start);
    inForce = runSettings(scene.link, place).label ?? "";
    label.placeholder = scene.runs[place].name;
    text.refresh();
    starts.hidden = Boolean(scene.runs[place].ignoresStart);
    shared.hidden = !own;
    boxes[1].input.hidden = Boolean(scene.surface.curve);
    for (const [axis, box] of boxes.entries()) box.show((own ?? scene.start)[axis]);
  }

  return { element, show, hasLabel: () => inForce !== "" };
}
