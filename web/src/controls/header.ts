import type { App } from "../app/app";
import { addressHere, addressOf, currentLink, pointTo } from "../base/address";
import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import { join, split, withKeys } from "../state/link";
import { stageOf } from "../state/stage";
import { isDark, tabOf } from "../state/state";
import { copyButton } from "./copy";
import { checkbox, icon, menu, options } from "./widgets";

const wideOnly = (text: string) => el("span", { class: "wide-only" }, text);

function keyHelp(): HTMLElement {
  const rows = [
    [t("Space"), t("Play or pause")],
    ["← →  PgUp PgDn", t("Step back or forward")],
    ["Home End", t("Go to the start or the end")],
    [t("Shift ← →"), t("Slower or faster")],
  ];
  return el("dl", { class: "keys" }, ...rows.flatMap(([keys, does]) => [el("dt", {}, keys), el("dd", {}, does)]));
}

function displayMenu(app: App): HTMLElement {
  const dark = checkbox(t("Dark theme"), "theme", (on) => app.show({ theme: on ? "dark" : undefined }));
  const present = checkbox(t("Presenter mode"), "present", (on) => app.show({ present: on ? "1" : undefined }));
  const onchange = () => {
    const query = boot.mode === "page" ? app.link() : currentLink();
    location.assign(addressHere(withKeys(query, { lang: language.value })));
  };
  const language = el(
    "select",
    { "data-language": true, onchange },
    ...options(boot.languages.map(({ id, name }) => ({ id, label: name }))),
  );
  language.value = boot.lang;
  app.store.watch(
    (state) => [state.screen],
    (state) => {
      dark.input.checked = isDark(state);
      present.input.checked = Boolean(state.screen.present);
    },
  );
  const languages = el(
    "label",
    { class: "row", hidden: boot.languages.length < 2 },
    el("span", {}, t("Language")),
    language,
  );
  return menu(
    "display",
    [icon("settings"), wideOnly(t("Display"))],
    present.element,
    dark.element,
    languages,
    keyHelp(),
  );
}

/** The link to hand on. Each reader gets their own language and no presenter's type, but the same tab and stage. */
export function linkToShare(app: App): string {
  const { state } = app.store;
  const panel = state.screen.panel ?? (tabOf(state) === "none" ? undefined : tabOf(state));
  const stage = state.screen.stage ?? stageOf(state)?.tab;
  return join(state.link, { ...split(app.link()).screen, panel, stage, lang: undefined, present: undefined });
}

/** The address to hand on. A lesson's step that is as it was written needs no query. */
export function addressToShare(app: App): string {
  return app.address(app.isAtHome() ? "" : linkToShare(app), app.home.path);
}

/** The address holds no text that was refused, so the button says that one is left out. */
function copiedText({ store }: App): string {
  const refused = Object.values(store.state.inputs).some((input) => input?.status === "refused");
  return refused ? t("Copied, without the mistake") : t("Copied");
}

/** Keeps the reader's theme and type size in the links to other pages. */
function carryChoices({ store }: App): void {
  store.watch(
    (state) => [state.screen.theme, state.screen.present],
    ({ screen: { theme, present } }) => {
      for (const link of document.querySelectorAll<HTMLAnchorElement>(".site-header :is(.brand, nav a)")) {
        link.search = withKeys(link.search.slice(1), { theme: theme ?? null, present: present ?? null });
      }
    },
  );
}

export function mountHeader(
  app: App,
  host: HTMLElement,
  { share, copied }: Record<"share" | "copied", () => void>,
): void {
  carryChoices(app);
  const copy = copyButton(
    t("Copy link"),
    "copy-link",
    () => addressToShare(app),
    () => {
      copied();
      return copiedText(app);
    },
  );
  copy.classList.add("quiet");
  host.append(
    copy,
    el("button", { class: "quiet", "data-action": "share", onclick: share }, icon("share"), wideOnly(t("Share"))),
    displayMenu(app),
  );
}

/** An embedded plot has no header, only a link to the whole page. */
export function mountOpenLink(app: App, host: HTMLElement): void {
  const link = el("a", { class: "open-link", target: "_blank", rel: "noopener" }, t("Open in Zigzag"));
  app.store.watch(
    () => [app.link()],
    () => {
      const whole = withKeys(app.link(), { sliders: null });
      pointTo(link, addressOf("/", whole) && app.address(whole));
    },
  );
  host.append(link);
}
