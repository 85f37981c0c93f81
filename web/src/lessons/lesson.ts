import type { App } from "../app/app";
import { boot } from "../base/boot";
import { slot } from "../base/dom";
import { join, split, withKeys } from "../state/link";
import { isSettled, readerChoices } from "../state/state";
import { watchFolder } from "./folder";
import { fitFormulas, typesetAll } from "./formulas";
import { guardPredictions } from "./prediction";

/** Turns the steps of the lesson that the page holds, without leaving the page. */
export function mountLesson(app: App): void {
  const { store } = app;
  const host = slot("lesson");
  const all = <Found extends HTMLElement>(selector: string) => [...host.querySelectorAll<Found>(selector)];
  const steps = all(".step");
  const pips = all<HTMLAnchorElement>(".pip");
  const [back, next, fullPage] = all<HTMLAnchorElement>("[rel=prev], [rel=next], .full-page");
  const guard = guardPredictions(app);
  let current = steps.findIndex((step) => !step.hidden);

  const placeOf = (pathname: string) => steps.findIndex((step) => boot.base + step.dataset.path === pathname);

  function address(path = ""): string {
    const query = join("", readerChoices(store.state));
    return boot.base + path + (query && `?${query}`);
  }

  function pointLinks(): void {
    back.href = address(steps[current].dataset.back);
    next.href = address(steps[current].dataset.next);
    for (const [i, pip] of pips.entries()) pip.href = address(steps[i].dataset.path);
    for (const link of document.querySelectorAll<HTMLAnchorElement>(".site-header a")) link.search = back.search;
  }

  /** The address holds the experiment too once the reader has changed it, so that a reload loses nothing. */
  function writeAddress(): void {
    if (!isSettled(store.state)) return;
    app.history.write(app.isAtHome() ? pips[current].href : `${pips[current].pathname}?${app.link()}`, false);
  }

  function show(place: number): void {
    current = place;
    for (const [i, step] of steps.entries()) {
      step.hidden = i !== place;
      pips[i].ariaCurrent = i === place ? "step" : null;
    }
    store.set({ lesson: `${all(".lesson")[0].dataset.lesson}/${place + 1}` });
    app.home = { path: steps[place].dataset.path ?? "", link: steps[place].dataset.link ?? "" };
    guard(steps[place]);
    pointLinks();
    fitFormulas(host);
  }

  function turnTo(place: number, link = steps[place].dataset.link ?? ""): void {
    app.experiment.open(link);
    show(place);
    for (const scrolled of [document.documentElement, host.closest(".side"), host.closest(".controls-column")]) {
      scrolled?.scrollTo(0, 0);
    }
  }

  function follow(link: HTMLAnchorElement): void {
    const place = placeOf(link.pathname);
    if (place < 0) {
      location.assign(link.href);
      return;
    }
    if (place !== current) app.history.write(link.href, true);
    turnTo(place);
  }

  for (const link of [back, next, ...pips]) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow(link);
    });
  }
  app.pageKeys.add((direction) => {
    follow(direction > 0 ? next : back);
    return true;
  });
  addEventListener("popstate", () => {
    const { experiment, screen } = split(location.search.slice(1));
    const changed = experiment ? join(experiment, { ...screen, ...readerChoices(store.state) }) : undefined;
    turnTo(Math.max(0, placeOf(location.pathname)), changed);
  });

  show(current);
  watchFolder(() => current + 1);
  store.watch(({ screen }) => [screen.present, screen.theme], pointLinks);
  store.watch((state) => [isSettled(state) && app.link(), app.home], writeAddress);
  store.watch(
    () => [app.link()],
    () => fullPage.setAttribute("href", `${boot.base}/?${withKeys(app.link(), { sliders: null })}`),
  );
  // Only now, or a screen reader would hear every formula being set.
  typesetAll(host).then(() => all(".steps")[0].setAttribute("aria-live", "polite"));
}
