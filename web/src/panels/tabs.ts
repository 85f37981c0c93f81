import type { App, Tab } from "../app";
import { t } from "../boot";
import { iconButton } from "../controls/widgets";
import { el } from "../dom";
import { tabOf } from "../model/state";
import { painted } from "../painted";

export function addStandardTabs(app: App): void {
  const deferred = () => import("./deferred");
  app.addTab({ id: "chart", label: t("Charts"), mount: async (host) => (await deferred()).mountCharts(app, host) });
  app.addTab({ id: "why", label: t("Why"), mount: async (host) => (await deferred()).mountWhy(app, host) });
  app.addTab({ id: "views", label: t("Views"), mount: async (host) => (await deferred()).mountViews(app, host) });
  app.addTab({ id: "table", label: t("Table"), mount: async (host) => (await deferred()).mountTable(app, host) });
}

/** The tabs beside the plot. Each is fetched when first opened, and never before the first picture. */
export function mountTabs(app: App, host: HTMLElement): void {
  const { store } = app;
  const made = new Map<string, { tab: Tab; button: HTMLElement; body: HTMLElement; mounted: boolean }>();
  const list = el("div", { role: "tablist", "aria-label": t("A closer look"), onkeydown: walk });
  const fold = iconButton("panel", t("Show or hide the panel"), "fold-panel", () =>
    app.show({ panel: tabOf(store.state) === "none" ? "chart" : "none" }),
  );
  host.append(el("div", { class: "tab-bar" }, list, fold));

  function walk(event: KeyboardEvent): void {
    const buttons = [...made.values()].map(({ button }) => button).filter((button) => !button.hidden);
    const from = buttons.indexOf(event.target as HTMLElement);
    const to = { ArrowRight: (from + 1) % buttons.length, ArrowLeft: from - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to)?.focus();
    buttons.at(to)?.click();
  }

  function add(tab: Tab): void {
    const { id } = tab;
    const onclick = () => {
      app.show({ panel: id });
      store.flush();
      // On a small screen the panel lies below the controls, out of sight.
      if (body.getBoundingClientRect().top > innerHeight * 0.8) body.scrollIntoView();
    };
    const button = el(
      "button",
      { role: "tab", id: `tab-${id}`, "aria-controls": `panel-${id}`, "data-tab": id, onclick },
      tab.label,
    );
    const body = el("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}`, tabindex: 0 });
    list.append(button);
    host.append(body);
    made.set(id, { tab, button, body, mounted: false });
  }

  function show(): void {
    const open = tabOf(store.state);
    for (const tab of app.tabs.state.list) if (!made.has(tab.id)) add(tab);
    fold.ariaExpanded = String(open !== "none");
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
  store.watch((state) => [tabOf(state), state.hasViews, state.scene === null], show);
}
