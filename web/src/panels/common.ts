import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { noLibrariesText } from "../base/libraries";
import { swatch } from "../plot/swatch";
import { openTab } from "../state/stage";
import { focusOf, isDark, type State } from "../state/state";

/** Watches the state only while a tab is open, and catches up when it opens again. */
export function watchTab(
  app: App,
  id: string,
  select: (state: State) => unknown[],
  react: (state: State) => void,
): void {
  app.store.watch(
    (state) => (openTab(state) === id ? [id, ...select(state)] : []),
    (state) => openTab(state) === id && react(state),
  );
}

/** Says whose step a panel shows, and lets the reader turn to another run. */
export function runHeading(app: App, id: string, step: (state: State) => number | undefined): HTMLElement {
  const key = el("span");
  const onchange = () =>
    app.show({ focus: select.selectedIndex ? String(select.selectedIndex + 1) : undefined, phase: undefined });
  const select = el("select", { class: "title", "aria-label": t("Run to look at"), "data-focus": true, onchange });
  const count = el("span", { class: "step" });
  watchTab(
    app,
    id,
    (state) => [focusOf(state), isDark(state), ...(state.scene?.runs.map((run) => run.label) ?? [])],
    (state) => {
      fill(key, swatch(null, focusOf(state), isDark(state)));
      fill(select, ...(state.scene?.runs.map((run) => el("option", {}, run.label)) ?? []));
      select.selectedIndex = focusOf(state);
    },
  );
  watchTab(
    app,
    id,
    (state) => [step(state)],
    (state) => {
      const k = step(state);
      setText(count, k === undefined ? "" : t("Step {k}", { k }));
    },
  );
  return el("div", { class: "head" }, key, select, count);
}

/** Stands in for what has not arrived. It appears only if the wait is long enough to notice. */
export const loadingNote = () => el("p", { class: "note loading", role: "status" }, t("Loading…"));

/** In a build without the libraries, says how to get them. */
export function noLibrariesNote(): HTMLElement | false {
  return !boot.libraries && el("p", { class: "note", "data-bare": true }, noLibrariesText());
}
