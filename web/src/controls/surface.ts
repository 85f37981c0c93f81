import type { App } from "../app/app";
import { currentLink } from "../base/address";
import { boot, t } from "../base/boot";
import { el, setText } from "../base/dom";
import { shrinkToFit, typesetter } from "../base/tex";
import type { InputError, Scene } from "../protocol";
import { dataId, isData, openData, setFitControl, withoutData } from "../state/data";
import { asFormula, type Edit, inTurn, refit, setFormula, setSurface, setSurfaceControl } from "../state/edits";
import type { Rename } from "../state/inputs";
import { idOf, type Screen, split, valuesOf, withKeys } from "../state/link";
import type { State } from "../state/state";
import { constraintsBox } from "./constraints";
import { dataSection, lastData, type TableOpener } from "./data";
import { chosenSliders, fieldList } from "./field-list";
import { formulaBox } from "./formula";
import { bindMenu } from "./inputs";
import { lastFormula, rememberFormulas } from "./last-formula";
import { reframer } from "./reframe";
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
const openingView = boot.host === "file" || split(currentLink()).screen.view ? undefined : split(boot.link).screen.view;

/** Keeps the reader's own zoom through a change of method or formula, and lets the first visit's go. */
export const ownView = ({ view }: Screen): Screen =>
  boot.mode === "page" && view === openingView ? { view: undefined } : {};

const cramped = matchMedia("(max-width: 44rem), (max-height: 32rem)");

/** The way forward when some of the runs cannot go with the reader to another surface. */
function withoutUnfit({ link, chosen }: State, edit: Edit, surface: string): InputError["offer"] {
  const methods = boot.families.flatMap((family) => family.methods);
  const edited = edit(link, chosen);
  const runs = valuesOf(edited, "run");
  const run = runs.filter((list) => {
    const method = methods.find(({ id }) => id === idOf(list));
    return method?.variables !== 1 && (method?.only?.includes(surface) ?? true);
  });
  if (run.length === runs.length) return undefined;
  return { label: t("Go there with methods that can run"), link: withKeys(edited, { run }) };
}

const surfaceFields: Rename = (name) => (/^(surface|start|domain)\./.test(name) ? null : name);

/** After a move to another surface, offers its defaults in place of the values that the user set for the last one. */
function keptValuesNote({ store, experiment }: App) {
  const refitted = ({ scene, link, chosen }: State) => (scene ? refit(scene, "user")(link, chosen) : link);
  const onclick = () => store.state.scene && experiment.edit(refit(store.state.scene, "user"), { replay: true });
  const button = el("button", { class: "link", "data-action": "refit", onclick }, t("Use this surface’s defaults"));
  const element = el("p", { class: "note", hidden: true }, t("The values that you set were kept."), " ", button);
  let movedIn = -1;
  store.watch(
    (state) => [state.scene, state.gesture],
    (state) => {
      element.hidden = state.gesture !== movedIn || state.waiting || refitted(state) === state.link;
    },
  );
  return {
    element,
    moved() {
      movedIn = store.state.gesture;
    },
  };
}

/** The choice of surface, its formula and its sliders. */
export function surfaceSection(app: App, openTable: TableOpener): HTMLElement {
  const { store, experiment } = app;
  const formula = formulaBox(app);
  const constraints = constraintsBox(app);
  let aboutToType = false;

  const keptValues = keptValuesNote(app);
  rememberFormulas(app);

  function choose(id: string, formulaBefore?: Edit): void {
    const { state } = store;
    const { scene } = state;
    if (!scene) return;
    aboutToType = id === "";
    const common = { inputs: { surface: id }, rename: surfaceFields };
    // While an earlier choice waits for the server, the scene is not the surface that is being left.
    if (!id && !formulaBefore && scene.surface.source && !state.inputs.surface) {
      const typed = asFormula(scene);
      experiment.edit(typed, { ...common, screen: ownView(state.screen), offer: withoutUnfit(state, typed, id) });
      return;
    }
    const own: Record<string, Edit> = {
      "": formulaBefore ?? setFormula(scene, "x^2 + 3y^2"),
      [dataId]: openData(lastData()),
    };
    const sampled = id === dataId || boot.surfaces.some((surface) => surface.id === id && surface.sampled);
    const next = inTurn(withoutData, setSurface(scene, id, sampled), ...(id in own ? [own[id]] : []));
    // Data takes at most the methods that a linear regression does.
    const offer = withoutUnfit(state, next, id === dataId ? "regression" : id);
    const screen = id === dataId && !state.narrow ? { ...freshScreen, panel: undefined } : freshScreen;
    experiment.edit(next, { ...common, replay: true, screen, offer });
    keptValues.moved();
  }

  const library = boot.surfaces.map(({ id, name }) => ({ id, label: name }));
  const select = el(
    "select",
    {
      class: "title",
      "aria-label": t("Surface"),
      "data-surface": true,
      onchange: () => choose(select.value, lastFormula()),
    },
    ...options([...library, { id: "", label: t("Your own formula") }, { id: dataId, label: t("Your own data") }]),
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
  const fields = fieldList(app, "", (key, value) => {
    const scene = store.state.scene as Scene;
    return isData(scene) ? setFitControl(scene, key, value) : setSurfaceControl(scene.surface, key, value);
  });
  const reframe = reframer(app);
  const data = dataSection(app, reframe, openTable);
  formula.input.addEventListener("input", reframe.changed);
  formula.input.addEventListener("keydown", (event) => event.key === "Enter" && reframe.now());
  constraints.input.addEventListener("input", reframe.changed);
  // A slider's change event comes when it is released, so nothing moves during a drag.
  fields.element.addEventListener("change", reframe.changed);
  const menu = bindMenu(store, "surface", select);
  const head = el("div", { class: "head" }, select);
  const summary = el("summary", { "data-more": "surface" }, t("Its formula and settings"));
  const details = el(
    "details",
    { class: "surface-details" },
    summary,
    reading,
    constraints.reading,
    about,
    fields.element,
  );

  /** Where room is short the details fold away, so that the methods' sliders come first. */
  function fold(): void {
    const folds =
      (cramped.matches || Boolean(store.state.screen.present)) && !head.hidden && store.state.scene?.surface.id !== "";
    if (!folds || summary.hidden) details.open = !folds;
    summary.hidden = !folds;
  }
  summary.hidden = true;
  cramped.addEventListener("change", fold);

  function show({ surface }: Scene, chosen: string[] | null): void {
    head.hidden = reading.hidden = chosen !== null;
    about.hidden = chosen !== null || !surface.about;
    menu.show(surface.id);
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

  return el("div", { class: "surface" }, head, formula.element, data, constraints.element, details, keptValues.element);
}
