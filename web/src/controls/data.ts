// The controls of a user's data that stand under the surface menu: the rows and the model.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import { stored } from "../base/storage";
import {
  chooseModel,
  type DataKeys,
  dataKeysOf,
  isData,
  modelOf,
  pointsOf,
  straightLine,
  typeModel,
} from "../state/data";
import { encode, valuesOf } from "../state/link";
import { chosenSliders } from "./field-list";
import { bindMenu } from "./inputs";
import type { reframer } from "./reframe";
import { textEditor } from "./text-editor";
import { options } from "./widgets";

/** Made-up points near a line, so that there is something to drag before anything is pasted. */
const example = "1,1.9;2,2.1;3,3.2;4,3.3;5,4.4;6,4.6;7,5.7;8,5.8;9,6.9;10,7.1";

const last = stored<DataKeys>("sessionStorage", "data");

/** How a pasted table was read, and the rows that came of it. */
export const lastReading = stored<{ rows: string; note: string }>("sessionStorage", "data-reading");

/** The data that this tab last showed, which another surface has taken out of the link. */
export const lastData = (): DataKeys =>
  last.read() ?? { data: example, model: encode(straightLine), let: null, st: null };

const models = () => [
  { id: straightLine, label: t("straight line") },
  { id: "a + b*x^2", label: t("parabola") },
  { id: "a + b*ln(x)", label: t("logarithm") },
  { id: "a*exp(b*x)", label: t("exponential") },
  { id: "a*x^b", label: t("power law") },
  { id: "a*(1 - exp(-b*x))", label: t("rise to a limit") },
  { id: "a*x/(b + x)", label: t("Michaelis–Menten") },
  { id: "a*sin(b*x)", label: t("sine wave") },
];

const isField = (target: EventTarget | null) => target instanceof Element && target.closest("input, textarea, dialog");

/** Opens the dialog for a table, with a file or a text if one was dropped or pasted on the page. */
export type TableOpener = (given?: File | string) => void;

export function dataSection(app: App, reframe: ReturnType<typeof reframer>, open: TableOpener) {
  const { store, experiment } = app;
  const [count, reading] = [el("span"), el("p", { class: "note", "data-rows-note": true })];

  const editor = textEditor(app, {
    name: "surface.model",
    attributes: {
      rows: 1,
      placeholder: straightLine,
      "aria-label": t("The model, as a formula in x and two weights"),
      "data-model": true,
    },
    read: (scene) => modelOf(scene.link),
    write: (text, scene) => typeModel(scene, text),
    options: { fill: true },
  });
  editor.input.addEventListener("input", reframe.changed);
  editor.input.addEventListener("keydown", (event) => event.key === "Enter" && reframe.now());

  function choose(): void {
    const { scene } = store.state;
    if (!scene || !select.value) {
      editor.input.select();
      return;
    }
    experiment.edit(chooseModel(scene, select.value), {
      inputs: { "surface.models": select.value },
      rename: (name) => (name === "surface.model" ? null : name),
      fill: true,
      replay: true,
      screen: { view: undefined },
    });
  }
  const select = el(
    "select",
    { id: "models", "data-choice": "model", onchange: choose },
    ...options([...models(), { id: "", label: t("typed below") }]),
  );
  const menu = bindMenu(store, "surface.models", select);

  const element = el(
    "div",
    { class: "data-controls", hidden: true },
    el(
      "div",
      { class: "rows" },
      count,
      el("button", { "data-action": "paste-data", onclick: () => open() }, t("Paste a table")),
    ),
    reading,
    el("div", { class: "field choice" }, el("label", { for: "models" }, t("model")), select),
    editor.element,
  );

  store.watch(
    (state) => [state.scene, state.screen.sliders],
    (state) => {
      const { scene } = state;
      element.hidden = !isData(scene) || chosenSliders(state) !== null;
      if (!scene || element.hidden) return;
      last.write(dataKeysOf(scene.link));
      const [rows, read] = [valuesOf(scene.link, "data")[0], lastReading.read()];
      const n = pointsOf(scene.link).length;
      setText(count, rows === example ? t("{n} made-up rows", { n }) : t("{n} rows", { n }));
      setText(reading, read?.rows === rows ? read.note : "");
      const plain = (model: string) => model.replaceAll(" ", "");
      menu.show(models().find(({ id }) => plain(id) === plain(modelOf(scene.link)))?.id ?? "");
    },
  );

  // While the data is on show, a table may be dropped or pasted anywhere.
  const takes = (event: Event) => !element.hidden && !document.querySelector("dialog[open]") && !event.defaultPrevented;
  addEventListener("dragover", (event) => {
    if (takes(event) && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !takes(event)) return;
    event.preventDefault();
    open(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text?.includes("\n") && takes(event) && !isField(event.target)) open(text);
  });
  return element;
}
