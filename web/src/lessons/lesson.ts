import type { App } from "../app/app";
import { addressHere, addressOf, currentLink, currentPath, pointTo } from "../base/address";
import { slot } from "../base/dom";
import { join, split, withKeys } from "../state/link";
import { isSettled, readerChoices } from "../state/state";
import { watchFolder } from "./folder";
import { fitFormulas, typesetAll } from "./formulas";
import { guardPredictions } from "./prediction";
import { mountQuestions } from "./questions";

/** Turns the steps of the lesson that the page holds, without leaving the page. */
export function mountLesson(app: App): void {
  const { store } = app;
  const host = slot("lesson");
  const all = <Found extends HTMLElement>(selector: string) => [...host.querySelectorAll<Found>(selector)];
  const steps = all(".step");
  const pips = all<HTMLAnchorElement>(".pip");
  const [back, next, fullPage] = all<HTMLAnchorElement>("[rel=prev], [rel=next], .full-page");
  const guard = guardPredictions(app);
  const takesClick = mountQuestions(app, steps, pips);
  let current = steps.findIndex((step) => !step.hidden);

  const pathOf = (place: number) => steps[place].dataset.path ?? "";
  const placeOf = (path = "") => steps.findIndex((step) => step.dataset.path === path);
  const choices = () => join("", readerChoices(store.state));
  /** A link leads to a step of this lesson, or to another page. */
  const address = (path = "") => (placeOf(path) < 0 ? addressOf(path, choices()) : addressHere(choices(), path));

  function pointLinks(): void {
    pointTo(back, address(steps[current].dataset.back));
    pointTo(next, address(steps[current].dataset.next));
    for (const [i, pip] of pips.entries()) pip.href = address(pathOf(i));
    for (const link of document.querySelectorAll<HTMLAnchorElement>(".site-header :is(.brand, nav a)"))
      link.search = choices();
  }

  /** The address holds the experiment too once the reader has changed it, so that a reload loses nothing. */
  function writeAddress(): void {
    if (!isSettled(store.state)) return;
    app.history.write(addressHere(app.isAtHome() ? choices() : app.link(), pathOf(current)), false);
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
    const { back: before, next: after } = steps[current].dataset;
    const place = pips.includes(link) ? pips.indexOf(link) : placeOf(link === back ? before : after);
    if (place < 0) {
      if (link.href) location.assign(link.href);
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
    if (takesClick(direction)) return true;
    // An interactive file has nothing beyond its lesson, but the slides round it may.
    const link = direction > 0 ? next : back;
    if (!link.href) return false;
    follow(link);
    return true;
  });
  function followAddress(): void {
    const { experiment, screen } = split(currentLink());
    const changed = experiment ? join(experiment, { ...screen, ...readerChoices(store.state) }) : undefined;
    turnTo(Math.max(0, placeOf(currentPath())), changed);
  }
  addEventListener("popstate", followAddress);

  // An interactive file opens at one step, whichever its address names.
  if ([-1, current].includes(placeOf(currentPath()))) show(current);
  else followAddress();
  watchFolder(() => ({ place: current, link: steps[current].dataset.link }));
  store.watch(({ screen }) => [screen.present, screen.theme], pointLinks);
  store.watch((state) => [isSettled(state) && app.link(), app.home], writeAddress);
  store.watch(
    () => [app.link()],
    () => pointTo(fullPage, addressOf("/", withKeys(app.link(), { sliders: null }))),
  );
  // Only now, or a screen reader would hear every formula being set.
  typesetAll(host).then(() => all(".steps")[0].setAttribute("aria-live", "polite"));
}
