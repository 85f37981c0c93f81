import { shrinkToFit, typesetter } from "../base/tex";

/** Sets the formulas that the server has left as TeX. */
export async function typesetAll(host: Element): Promise<void> {
  const formulas = [...host.querySelectorAll<HTMLElement>(".tex:not(.set)")];
  if (formulas.length === 0) return;
  const typeset = await typesetter();
  for (const formula of formulas) {
    const displayMode = formula.matches(".displayed");
    const tex = (displayMode ? "" : "\\textstyle ") + formula.textContent;
    typeset(formula, tex, { displayMode, definitions: formula.dataset.macros });
    formula.classList.add("set");
  }
  // A folded formula has no width until it is opened.
  for (const fold of host.querySelectorAll("details")) fold.addEventListener("toggle", () => fitFormulas(fold));
  await fitFormulas(host);
}

/** Fits the displayed formulas that are on show to their column. */
export async function fitFormulas(host: Element): Promise<void> {
  const shrink = () => shrinkToFit([...host.querySelectorAll<HTMLElement>(".tex.displayed")]);
  shrink(); // laying them out is what asks for their fonts
  await document.fonts.ready;
  shrink();
}
