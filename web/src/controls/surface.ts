import type { App } from "../app";
import { boot, t } from "../boot";
import { el, setText } from "../dom";
import { asFormula, setFormula, setSurface, setSurfaceControl } from "../model/edits";
import type { Screen } from "../model/link";
import { shrinkToFit, typesetter } from "../tex";
import type { Scene } from "../wire";
import { chosenSliders, fieldList } from "./field-list";
import { formulaBox } from "./formula";
import { options } from "./widgets";

/** What was on screen for one surface and means nothing for the next. */
export const freshScreen: Screen = {
  view: undefined,
  pin: undefined,
  stretch: undefined,
  map: undefined,
  phase: undefined,
};

const phone = matchMedia("(max-width: 44rem)");

/** The choice of surface, its formula and its sliders. */
export function surfaceSection(app: App): HTMLElement {
  const { store, experiment } = app;
  const formula = formulaBox(app);
  let aboutToType = false;

  function choose(id: string, { link, scene } = store.state): void {
    if (!scene) return;
    aboutToType = id === "";
    if (id) experiment.edit(setSurface(link, scene, id), { replay: true, screen: freshScreen });
    else if (scene.surface.source) experiment.edit(asFormula(link, scene));
    else experiment.edit(setFormula(setSurface(link, scene, ""), scene, "x^2 + 3y^2"), { screen: freshScreen });
  }

  const library = boot.surfaces.map(({ id, name }) => ({ id, label: name }));
  const select = el(
    "select",
    { class: "title", "aria-label": t("Surface"), "data-surface": true, onchange: () => choose(select.value) },
    ...options([...library, { id: "", label: t("Your own formula") }]),
  );
  const edit = el(
    "button",
    { class: "link", "data-action": "edit-formula", onclick: () => choose("") },
    t("Edit as formula"),
  );
  const reading = el("div", {
    class: "reading",
    role: "group",
    "aria-label": t("The cost"),
    "data-reading": true,
  });
  const about = el("p", { class: "note" });
  const fields = fieldList("", (key, value, done) => {
    const { link, scene } = store.state;
    if (scene) experiment.drag(setSurfaceControl(link, scene, key, value), done);
  });
  const head = el("div", { class: "head" }, select, edit);
  const summary = el("summary", { "data-more": "surface" }, t("Its formula and settings"));
  const particulars = el("details", { class: "particulars" }, summary, reading, about, fields.element);

  /** On a phone the particulars fold away, so that the methods' sliders come first. */
  function fold(): void {
    const folds = phone.matches && !head.hidden && select.value !== "";
    if (!folds || summary.hidden) particulars.open = !folds;
    summary.hidden = !folds;
  }
  summary.hidden = true;
  phone.addEventListener("change", fold);

  function show({ surface }: Scene, chosen: string[] | null): void {
    head.hidden = reading.hidden = about.hidden = chosen !== null;
    select.value = surface.id;
    edit.hidden = !surface.id || !surface.source;
    setText(about, surface.id ? surface.about : "");
    fields.show(surface.id, surface.controls, chosen);
    fold();
    if (aboutToType && !surface.id) formula.input.select();
    aboutToType = false;
  }

  store.watch(
    (state) => [state.scene, state.screen.sliders],
    (state) => state.scene && show(state.scene, chosenSliders(state)),
  );
  store.watch(
    (state) => [state.scene?.surface.tex, head.hidden],
    async ({ scene }) => {
      if (!scene || head.hidden) return;
      (await typesetter())(reading, scene.surface.tex);
      shrinkToFit([reading]);
    },
  );

  return el("div", { class: "surface" }, head, formula.element, particulars);
}
