import { expect, test } from "vitest";
import { plainTeX } from "./plain-tex";

test.each([
  [String.raw`w_{k+1} = w_k - \term{step}{\eta\,g_{k}}`, "w_(k+1) = w_k - η g_k"],
  [String.raw`\frac{g^{\top} y}{\|g\|^{2}}`, "(g^T y)/(‖g‖^2)"],
  [String.raw`\frac{1}{1+\frac{a}{b}}`, "1/(1+a/b )"],
  [String.raw`\tfrac12\left(x+\sqrt{x+y}\right)`, "1/2 (x+√(x+y))"],
  [String.raw`\begin{pmatrix}1\\-2\end{pmatrix}`, "(1, -2)"],
])("%s", (tex, plain) => {
  expect(plainTeX(tex)).toBe(plain);
});
