const signs: Record<string, string> = Object.fromEntries(
  `alpha:α beta:β gamma:γ delta:δ Delta:Δ epsilon:ε varepsilon:ε eta:η theta:θ kappa:κ lambda:λ mu:μ xi:ξ pi:π
   rho:ρ sigma:σ Sigma:Σ tau:τ phi:φ varphi:φ chi:χ omega:ω nabla:∇ partial:∂ infty:∞ sum:Σ cdot:· times:× pm:±
   le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ approx:≈ sim:∼ in:∈ to:→ gets:← leftarrow:← rightarrow:→ Rightarrow:⇒ top:T
   sqrt:√ propto:∝ dots:… ldots:… lVert:‖ rVert:‖ lvert:| rvert:| mid:| circ:° odot:⊙`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
);

const styling = /^(left|right|[bB]igg?[lr]?|math\w+|text\w*|operatorname|boldsymbol|displaystyle)$/;

/** Writes TeX as readable text, for a build without KaTeX. */
export function plainTeX(tex: string): string {
  const wrap = (part: string) => (/^(\\?[\p{L}\d.]+|\(.*\))$/u.test(part) ? part : `(${part})`);
  let text = tex
    .replace(/\\term\{[^}]*\}/g, "")
    .replace(/\\begin\{[pb]?(small)?matrix\}(.*?)\\end\{\w+\}/g, (_, __, rows) => `(${rows.replaceAll("\\\\", ", ")})`)
    .replace(/\\(begin|end)\{\w+\}/g, "")
    .replace(/\\\\(\[\w+\])?/g, "\n")
    .replace(/\\[td]?frac(\d)(\d)/g, "\\frac{$1}{$2}")
    .replace(/\\\|/g, "‖")
    .replace(/\\q?quad|\\[,;:! ]|[&~]/g, " ")
    .replace(/\\(?![td]?frac)([a-zA-Z]+)/g, (_, name) => signs[name] ?? (styling.test(name) ? "" : ` ${name} `))
    .replace(/\\([{}])/g, (_, brace) => (brace === "{" ? "[" : "]"));
  // Groups open from the inside out. One that is half of a fraction waits for its other half.
  for (let before = ""; before !== text; ) {
    before = text;
    text = text
      .replace(/\\[td]?frac\{([^{}]*)\}\{([^{}]*)\}/g, (_, over, under) => `${wrap(over)}/${wrap(under)} `)
      .replace(/([_^√])\{([^{}]*)\}/g, (_, sign, part) => sign + wrap(part.trim()))
      .replace(/(?<!frac|frac\{.*\}|[_^√])\{([^{}]*)\}/g, "$1");
  }
  return text
    .replace(/[{}\\]/g, "")
    .replace(/ +/g, " ")
    .trim();
}
