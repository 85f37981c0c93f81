import type { App } from "../app/app";
import { t } from "../base/boot";
import { setFormula } from "../state/edits";
import { decode, valuesOf } from "../state/link";
import { chosenSliders } from "./field-list";
import { textEditor } from "./text-editor";
import { variableSwitch } from "./variables";

/** The box in which a cost is typed. */
export function formulaBox(app: App) {
  const name = "surface.formula";
  const variables = variableSwitch(app, name, setFormula);
  const editor = textEditor(app, {
    name,
    attributes: {
      rows: 2,
      placeholder: "x^2 + 3y^2",
      "aria-label": t("The cost, as a formula in x and y"),
      "data-formula": true,
    },
    read: (scene) => decode(valuesOf(scene.link, "f")[0] ?? ""),
    write: variables.write,
    options: { fill: true },
    onretry: variables.finished,
  });
  editor.input.addEventListener("blur", variables.finished);
  editor.input.addEventListener("keydown", (event) => event.key === "Enter" && variables.finished());
  editor.problem.dataset.formulaError = "";
  app.store.watch(
    (state) => [state.scene, state.screen.sliders],
    (state) => {
      editor.element.hidden = state.scene?.surface.id !== "" || chosenSliders(state) !== null;
    },
  );
  return editor;
}
