import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill } from "../base/dom";
import { typesetter } from "../base/tex";
import type { Scene } from "../protocol";
import { type Edit, inTurn, refit, setKeys } from "../state/edits";
import { decode, encode, valuesOf } from "../state/link";
import type { State } from "../state/state";
import { chosenSliders } from "./field-list";
import { setInput } from "./inputs";
import { textEditor } from "./text-editor";
import { variableSwitch } from "./variables";

const name = "constraints";

/** Blank lines are sent too, so that an error's position counts through the whole text. */
const setConstraints = (text: string): Edit => setKeys({ st: text.trim() ? text.split("\n").map(encode) : null });

/** The box shows when the experiment calls for it, and for as long as it holds anything of the user's. */
function isCalledFor({ scene, inputs }: State): boolean {
  if (inputs[name]) return true;
  return scene?.surface.id === "" || scene?.surface.constraints !== undefined;
}

/** A constraint in the cost's own variables. */
function exampleFor(scene: Scene | null): string {
  const [x, y] = scene?.surface.axes ?? ["x", "y"];
  return scene?.surface.curve ? `${x}>=1` : `${x}+${y}>=1`;
}

/** The box in which constraints are typed, one to a line, and how they were read. */
export function constraintsBox(app: App) {
  const { store } = app;
  let typed = "";
  const variables = variableSwitch(app, name, (scene, text) => inTurn(setConstraints(text), refit(scene, "default")));
  const editor = textEditor(app, {
    name,
    multiline: true,
    attributes: {
      rows: 1,
      "aria-label": t("Constraints, one to a line"),
      "data-constraints": true,
    },
    read({ link }) {
      // A link drops blank lines, but the box must keep the one that is about to be typed on.
      const inForce = valuesOf(link, "st").map(decode).join("\n");
      const lines = typed.split("\n").filter((line) => line.trim());
      return lines.join("\n") === inForce ? typed : inForce;
    },
    write(text, scene) {
      typed = text;
      return variables.write(text, scene);
    },
    options: { fill: true },
    onretry: variables.finished,
  });
  const { element, input } = editor;
  const reading = el("div", { class: "constraints-reading", role: "group", "aria-label": t("Constraints") });

  function show(state: State): void {
    input.placeholder = t("Constraints: {example}", { example: exampleFor(state.scene) });
    element.hidden = chosenSliders(state) !== null || !(isCalledFor(state) || document.activeElement === input);
  }
  store.watch((state) => [state.scene, state.screen.sliders, state.inputs[name]], show);
  input.addEventListener("blur", () => {
    variables.finished();
    if (store.state.inputs[name]?.status === "editing") setInput(store, name, undefined);
    // A click that took the focus must land before anything moves.
    setTimeout(() => show(store.state), 300);
  });
  store.watch(
    (state) => [state.scene?.surface.constraints?.tex.join(), chosenSliders(state) !== null],
    async (state) => {
      const typeset = state.scene?.surface.constraints?.tex.length ? await typesetter() : undefined;
      const statements = chosenSliders(store.state) ? [] : (store.state.scene?.surface.constraints?.tex ?? []);
      reading.hidden = statements.length === 0;
      fill(
        reading,
        el("span", { class: "note" }, t("subject to")),
        ...statements.map((tex) => {
          const statement = el("span");
          typeset?.(statement, tex);
          return statement;
        }),
      );
    },
  );
  return { element, input, reading };
}

/** Opens the box on a built-in surface, where nothing has called for it. */
export function addConstraintsButton({ store }: App): HTMLElement {
  function onclick(): void {
    setInput(store, name, { text: "", status: "editing" });
    requestAnimationFrame(() => document.querySelector<HTMLElement>("[data-constraints]")?.focus());
  }
  const button = el("button", { class: "link", "data-action": "add-constraints", onclick }, t("Add constraints"));
  const element = el("p", { class: "note" }, button);
  store.watch(
    (state) => [isCalledFor(state)],
    (state) => {
      element.hidden = isCalledFor(state);
    },
  );
  return element;
}
