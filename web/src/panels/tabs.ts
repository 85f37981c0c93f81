import type { App, Tab } from "../app/app";
import { t } from "../base/boot";
import { el, slot } from "../base/dom";
import { painted } from "../base/painted";
import { iconButton, singleClick } from "../controls/widgets";
import { canBeStaged, openTab, stageOf } from "../state/stage";

import { loadingNote } from "./common";
import { mountStage, putOnStage } from "./stage";

/** The tabs beside the plot. Each is fetched when first opened, and never before the first picture. */
export function mountTabs(app: App, host: HTMLElement): void {
  const { store } = app;
  const made = new Map<string, { tab: Tab; button: HTMLElement; body: HTMLElement; mounted: boolean }>();
  const list = el("div", { role: "tablist", "aria-label": t("A closer look"), onkeydown: walk });
  const fold = iconButton("panel", t("Show or hide the panel"), "fold-panel", () =>
    app.show({ panel: openTab(store.state) === "none" ? "chart" : "none" }),
  );
  const swap = iconButton(
    "enlarge",
    t("Swap with the plot"),
    "stage",
    singleClick(() => putOnStage(app, stageOf(store.state) ? undefined : openTab(store.state))),
  );
  const controls = tabButton("none", t("Controls"), "controls");
  host.append(el("div", { class: "tab-bar" }, list, swap, fold));
  mountStage(app, host);

  function tabButton(id: string, label: string, shows: string): HTMLButtonElement {
    // The chart or the view that this tab last had on the stage.
    let picture = id;
    store.watch(
      ({ screen }) => [screen.stage],
      ({ screen: { stage } }) => {
        if (stage?.startsWith(id)) picture = stage;
      },
    );
    const onclick = (event: MouseEvent) => {
      // A tab keeps the focus only for the keyboard. After a click, the arrows and Space still drive the run.
      if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
      const staged = stageOf(store.state);
      // A stage that the link names passes on to the next tab.
      const stage = staged && store.state.screen.stage && canBeStaged(store.state, id) ? picture : undefined;
      app.show({ panel: id === "none" && !store.state.screen.map ? undefined : id, stage });
      store.flush();
      if (stageOf(store.state)) return;
      if (store.state.narrow)
        for (const scrolled of [document.documentElement, host.parentElement]) scrolled?.scrollTo(0, 0);
      // Under a lesson's words, the panel may lie out of sight.
      else if (slot(shows).getBoundingClientRect().top > innerHeight * 0.8) slot(shows).scrollIntoView();
    };
    return list.appendChild(
      el("button", { role: "tab", id: `tab-${id}`, "aria-controls": shows, "data-tab": id, onclick }, label),
    );
  }

  function walk(event: KeyboardEvent): void {
    const buttons = [...list.querySelectorAll("button")].filter((button) => !button.hidden);
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowRight: (from + 1) % buttons.length, ArrowLeft: from - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to)?.focus();
    buttons.at(to)?.click();
  }

  function add(tab: Tab): void {
    const { id } = tab;
    const button = tabButton(id, tab.label, `panel-${id}`);
    const body = el("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}`, tabindex: 0 });
    body.append(loadingNote());
    host.append(body);
    made.set(id, { tab, button, body, mounted: false });
  }

  function show(): void {
    const open = openTab(store.state);
    for (const tab of app.tabs.state.list) if (!made.has(tab.id)) add(tab);
    fold.ariaExpanded = String(open !== "none");
    const staged = stageOf(store.state) !== null;
    swap.ariaPressed = String(staged);
    swap.hidden = !canBeStaged(store.state, open);
    fold.hidden = store.state.narrow || staged;
    controls.hidden = !store.state.narrow || staged;
    controls.ariaSelected = String(open === "none");
    for (const [id, entry] of made) {
      entry.button.ariaSelected = String(id === open);
      entry.button.tabIndex = id === open || !made.has(open) ? 0 : -1;
      entry.button.hidden = id === "views" && id !== open && !store.state.hasViews;
      entry.body.hidden = id !== open;
      if (id !== open || entry.mounted || !store.state.scene) continue;
      entry.mounted = true;
      painted.then(() => entry.tab.mount(entry.body));
    }
  }

  app.tabs.watch((tabs) => [tabs.list], show);
  store.watch((state) => [openTab(state), state.screen, state.hasViews, state.narrow, state.scene === null], show);
}
