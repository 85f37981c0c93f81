import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, fill, uniqueId } from "../base/dom";
import type { InputError } from "../protocol";
import { setFormula } from "../state/edits";
import { valuesOf } from "../state/link";
import { chosenSliders } from "./field-list";

/** Shows what is wrong, under the stretch of the formula where it is. */
function pointOut(formula: string, { message, position, length }: InputError): Child[] {
  if (position === undefined) return [message];
  const characters = [...formula];
  const end = position + (length || 1);
  const part = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  const culprit = el("mark", {}, part(position, end) || " ");
  return [el("code", {}, part(position - 16, position), culprit, part(end, end + 12)), message];
}

/** The box in which a cost is typed. The plot follows each key; a mistake leaves the last good surface. */
export function formulaBox({ store, experiment }: App) {
  const id = uniqueId();
  const problem = el("p", { id, class: "problem", role: "status", "data-formula-error": true });
  const input = el("textarea", {
    rows: 2,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    placeholder: "x^2 + 3y^2",
    "aria-label": t("The cost, as a formula in x and y"),
    "aria-describedby": id,
    "data-formula": true,
    oninput() {
      const { link, scene } = store.state;
      if (scene && input.value.trim())
        experiment.edit(setFormula(link, scene, input.value), { ongoing: true, fill: true });
    },
    onkeydown(event: KeyboardEvent) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      experiment.letGo();
    },
    onblur: () => experiment.letGo(),
  });
  const element = el("div", { class: "formula" }, input, problem);

  store.watch(
    (state) => [state.scene, state.refusal, state.screen.sliders],
    ({ scene, refusal }) => {
      element.hidden = scene?.surface.id !== "" || chosenSliders(store.state) !== null;
      const wrong = refusal && isOfFormula(refusal) && !element.hidden;
      input.setAttribute("aria-invalid", String(Boolean(wrong)));
      if (wrong) return fill(problem, ...pointOut(input.value, refusal));
      fill(problem);
      if (scene && !(document.activeElement === input && experiment.inGesture)) {
        input.value = decodeURIComponent(valuesOf(scene.link, "f")[0] ?? "");
      }
    },
  );

  return { element, input };
}

export const isOfFormula = (refusal: InputError) => refusal.key === "f";
