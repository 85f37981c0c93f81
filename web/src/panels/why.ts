import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { shrinkToFit, typesetter } from "../base/tex";
import type { Detail } from "../protocol";
import { noLibrariesNote, runHeading, watchTab } from "./common";

/** In play the steps pass too fast to read, and typesetting each would cost frames. */
const glance = 200;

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
  const equations = el("div", { onpointerover: light, onfocusin: light, onpointerleave: dim, onfocusout: dim });
  const hint = el("p", { class: "note" }, t("Point at a term to light it on the plot."));
  fill(
    host,
    runHeading(app, "why", (state) => state.detail?.k),
    sentence,
    equations,
    hint,
    noLibrariesNote(),
  );

  function line(kind: string, tex: string): HTMLElement | false {
    const element = el("div", { class: kind });
    typeset(element, tex);
    return tex !== "" && element;
  }

  function show(detail: Detail | null): void {
    setText(sentence, detail?.sentence ?? "");
    const pairs = detail?.equations?.map(({ rule, worked }) =>
      el("div", { class: "equation" }, line("rule", rule), line("worked", worked)),
    );
    fill(equations, ...(pairs ?? []));
    shrinkToFit([...equations.querySelectorAll<HTMLElement>(".rule, .worked")]);

    // Only the terms that have a mark to light are worth pointing at.
    const marked = new Set(detail?.marks?.map((mark) => mark.term));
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
    ({ lit, drafting }) => {
      host.classList.toggle("stale", drafting);
      for (const term of equations.querySelectorAll<HTMLElement>("[data-term]"))
        term.classList.toggle("lit", term.dataset.term === lit);
    },
  );
}
