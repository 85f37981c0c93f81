import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, setText } from "../base/dom";
import { shrinkToFit, typesetter } from "../base/tex";
import type { InputError, Scene } from "../protocol";
import { asFormula, setFormula, setSurface, setSurfaceControl } from "../state/edits";
import { type Screen, split, valuesOf, withKeys } from "../state/link";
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

/** The first visit's zoom, which the server chose for its two paths and the reader did not ask for. */
const openingView = /[?&]view=/i.test(location.search) ? undefined : split(boot.link).screen.view;

/** Keeps the reader's own zoom through a change of method or formula, and lets the first visit's go. */
export const ownView = ({ view }: Screen): Screen =>
  boot.mode === "page" && view === openingView ? { view: undefined } : {};

const cramped = matchMedia("(max-width: 44rem), (max-height: 32rem)");

/** The way forward when some of the runs cannot go with the reader to another surface. */
function withoutUnfit(link: string, scene: Scene, surface: string): InputError["offer"] {
  const methods = boot.families.flatMap((family) => family.methods);
  const fits = scene.runs.map((run) => methods.find(({ id }) => id === run.method)?.only?.includes(surface) ?? true);
  if (fits.every(Boolean)) return undefined;
  const run = valuesOf(link, "run").filter((_, i) => fits[i]);
  return { label: t("Go there with methods that can run"), link: withKeys(link, { run }) };
}

/** The choice of surface, its formula and its sliders. */
export function surfaceSection(app: App): HTMLElement {
  const { store, experiment } = app;
  const formula = formulaBox(app);
  let aboutToType = false;

  function choose(id: string, { link, scene } = store.state): void {
    if (!scene) return;
    aboutToType = id === "";
    if (!id && scene.surface.source) {
      const typed = asFormula(link, scene);
      experiment.edit(typed, { screen: ownView(store.state.screen), offer: withoutUnfit(typed, scene, id) });
      return;
    }
    const moved = setSurface(link, scene, id);
    const next = id ? moved : setFormula(moved, scene, "x^2 + 3y^2");
    experiment.edit(next, { replay: true, screen: freshScreen, offer: withoutUnfit(next, scene, id) });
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
  const words = el("span");
  const about = el("p", { class: "note" }, words, " ", edit);
  const fields = fieldList("", (key, value, done) => {
    const { link, scene } = store.state;
    if (scene) experiment.drag(setSurfaceControl(link, scene, key, value), done);
  });
  const head = el("div", { class: "head" }, select);
  const summary = el("summary", { "data-more": "surface" }, t("Its formula and settings"));
  const details = el("details", { class: "surface-details" }, summary, reading, about, fields.element);

  /** Where room is short the details fold away, so that the methods' sliders come first. */
  function fold(): void {
    const folds = (cramped.matches || Boolean(store.state.screen.present)) && !head.hidden && select.value !== "";
    if (!folds || summary.hidden) details.open = !folds;
    summary.hidden = !folds;
  }
  summary.hidden = true;
  cramped.addEventListener("change", fold);

  function show({ surface }: Scene, chosen: string[] | null): void {
    head.hidden = reading.hidden = chosen !== null;
    about.hidden = chosen !== null || !surface.id;
    select.value = surface.id;
    edit.hidden = !surface.source;
    setText(words, surface.about);
    fields.show(surface.id, surface.controls, chosen);
    fold();
    if (aboutToType && !surface.id) formula.input.select();
    aboutToType = false;
  }

  store.watch(
    (state) => [state.scene, state.screen.sliders, state.screen.present],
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

  return el("div", { class: "surface" }, head, formula.element, details);
}
