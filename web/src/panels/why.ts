import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { shrinkToFit, typesetter } from "../base/tex";
import { arrange } from "../controls/field-list";
import type { Detail } from "../protocol";
import { stageOf } from "../state/stage";
import { loadingNote, noLibrariesNote, runHeading, watchTab } from "./common";

/** In play the steps pass too fast to read, and typesetting each would cost frames. */
const glance = 200;

/** The sizes of the type on the stage, in rem. */
const typeSizes = { least: 0.7, most: 1.7 };

/** A stage of so many pixels has room for a whole equation on one line. */
const wideStage = 560;

/** Joins the lines that continue an equation, which methods break for a narrow panel. */
const joined = (tex: string) => tex.replaceAll("\\\\ &", " ");

/** Gives the stage the largest type, up to `most`, in which nothing in it scrolls. Returns that size. */
function fitType(host: HTMLElement, lines: HTMLElement[], most: number): number {
  const fits = (size: number) => {
    host.style.setProperty("--why-size", `${size}rem`);
    return host.scrollHeight <= host.clientHeight && lines.every((line) => line.scrollWidth <= line.clientWidth + 1);
  };
  for (const line of lines) line.style.fontSize = "";
  if (fits(most)) return most;
  let [small, large] = [typeSizes.least, most];
  while (large - small > 0.03) {
    const middle = (small + large) / 2;
    if (fits(middle)) small = middle;
    else large = middle;
  }
  fits(small);
  return small;
}

/** Why this step: one sentence, then each rule above the same rule with this step's numbers. */
export async function mountWhy(app: App, host: HTMLElement): Promise<void> {
  const { store } = app;
  const typeset = await typesetter();
  const sentence = el("p", { class: "sentence", "data-sentence": true });
  const light = (event: Event) => {
    const term = (event.target as Element).closest<HTMLElement>("[data-term]")?.dataset.term ?? null;
    if (term !== store.state.lit) store.set({ lit: term });
  };
  const dim = () => store.set({ lit: null });
  const equations = el("div", {
    class: "equations",
    onpointerover: light,
    onfocusin: light,
    onpointerleave: dim,
    onfocusout: dim,
  });
  const loading = loadingNote();
  const hint = el("p", { class: "note" }, t("Point at a term to light it on the plot."));
  fill(
    host,
    runHeading(app, "why", (state) => state.detail?.k),
    loading,
    sentence,
    equations,
    hint,
    noLibrariesNote(),
  );

  let isWide = false;
  const pairs: { element: HTMLElement; lines: { element: HTMLElement; source: string }[] }[] = [];
  const newPair = () => ({
    element: el("div", { class: "equation" }),
    lines: ["rule", "worked"].map((kind) => ({ element: el("div", { class: kind }), source: "" })),
  });

  let typeSize = typeSizes.most;
  function fit(changed?: HTMLElement[]): void {
    if (host.hidden) return;
    const lines = [...equations.querySelectorAll<HTMLElement>(".rule, .worked")];
    const staged = stageOf(store.state);
    // In play the type only shrinks, so that it holds still.
    if (staged) typeSize = fitType(host, lines, store.state.playing ? typeSize : typeSizes.most);
    shrinkToFit((!staged && changed) || lines);
  }
  let room = "";
  new ResizeObserver(() => {
    const before = room;
    room = [host.offsetWidth, stageOf(store.state) && host.offsetHeight].join();
    isWide = stageOf(store.state) !== null && host.offsetWidth >= wideStage;
    if (room === before || host.hidden) return;
    pairs.length = 0;
    requestAnimationFrame(() => show(store.state.detail));
  }).observe(host);
  document.fonts.addEventListener("loadingdone", () => fit());

  function show(detail: Detail | null): void {
    loading.hidden = detail !== null;
    setText(sentence, detail?.sentence ?? "");
    // Only the terms that have a mark to light are worth pointing at.
    const marked = new Set(detail?.marks?.map((mark) => mark.term));
    // The rules are mostly those of the last step. To set and lay them out again would slow a scrub.
    const changed: HTMLElement[] = [];
    const shown = (detail?.equations ?? []).map(({ rule, worked }, i) => {
      pairs[i] ??= newPair();
      const lines = [rule, worked].flatMap((tex, j) => {
        const line = pairs[i].lines[j];
        const source = [tex, ...marked].join();
        if (line.source !== source) {
          typeset(line.element, isWide ? joined(tex) : tex);
          changed.push(line.element);
        }
        line.source = source;
        return tex === "" ? [] : [line.element];
      });
      arrange(pairs[i].element, lines);
      return pairs[i].element;
    });
    arrange(equations, shown);

    const reachable = new Set<string | undefined>();
    for (const term of equations.querySelectorAll<HTMLElement>("[data-term]")) {
      if (!marked.has(term.dataset.term)) delete term.dataset.term;
      else if (!reachable.has(term.dataset.term)) {
        reachable.add(term.dataset.term);
        // The keyboard reaches each term through a button, since KaTeX hides its layout from screen readers.
        const label = t("Light the term {term} on the plot", { term: term.dataset.term ?? "" });
        equations.append(el("button", { class: "visually-hidden", "data-term": term.dataset.term }, label));
      }
    }
    hint.hidden = reachable.size === 0;
    showLit();
    fit(changed);
  }

  function showLit(): void {
    for (const term of equations.querySelectorAll<HTMLElement>("[data-term]"))
      term.classList.toggle("lit", term.dataset.term === store.state.lit);
  }

  let shownAt = 0;
  watchTab(
    app,
    "why",
    (state) => [state.detail, state.playing],
    ({ detail, playing, drafting }) => {
      if (drafting || (playing && performance.now() - shownAt < glance)) return;
      shownAt = performance.now();
      show(detail);
    },
  );
  watchTab(
    app,
    "why",
    (state) => [state.lit, state.drafting],
    ({ drafting }) => {
      host.classList.toggle("stale", drafting);
      showLit();
    },
  );
}
