import { assetAddress } from "./assets";
import { boot } from "./boot";
import { el } from "./dom";
import { lazy } from "./lazy";
import { library } from "./libraries";
import { painted } from "./painted";

interface TypesetOptions {
  /** Sets it on a line of its own, which `\tag` and `align` need. */
  displayMode?: boolean;
  /** TeX that defines the macros that it uses. */
  definitions?: string;
}

type Typeset = (element: HTMLElement, tex: string, options?: TypesetOptions) => void;

let loading: Promise<Typeset> | undefined;

async function addStyles(): Promise<unknown> {
  const href = await assetAddress("third_party/katex-style.css");
  return new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })),
  );
}

async function load(): Promise<Typeset> {
  await painted;
  if (!boot.libraries) {
    const { plainTeX } = await lazy(() => import("./plain-tex"));
    return (element, tex) => element.replaceChildren(plainTeX(tex));
  }
  const [katex] = await Promise.all([library("katex"), lazy(addStyles)]);
  // KaTeX gives screen readers broken MathML for an operator in a subscript, as in λ_{\max}.
  return (element, tex, { displayMode = false, definitions = "" } = {}) =>
    katex.render(`${definitions}\\displaystyle ${tex.replace(/_\{\\(max|min)\}/g, "_{\\text{$1}}")}`, element, {
      displayMode,
      throwOnError: false,
      strict: false,
      macros: { "\\term": "\\htmlData{term=#1}{#2}" },
      trust: ({ command }) => command === "\\htmlData",
    });
}

/** Gives the function that sets TeX in an element: with KaTeX or, in a build without libraries, as plain text. */
export function typesetter(): Promise<Typeset> {
  loading ??= load();
  return loading;
}

/** Shrinks lines that are too wide, down to what can still be read; past that they scroll, by keyboard too. */
export function shrinkToFit(lines: HTMLElement[]): void {
  const smallest = 0.72;
  for (const line of lines) line.style.fontSize = "";
  const shares = lines.map((line) => line.clientWidth / line.scrollWidth);
  for (const [i, line] of lines.entries()) {
    if (shares[i] < 1) line.style.fontSize = `${Math.max(smallest, 0.98 * shares[i])}em`;
    if (shares[i] < smallest) line.tabIndex = 0;
    else line.removeAttribute("tabindex");
  }
}
