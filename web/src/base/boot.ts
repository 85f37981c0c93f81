import type { Boot } from "../protocol";

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

/** Gives a sentence in the reader's language. `english` must be one string literal, to be found for translation. */
export function t(english: string, gaps: Record<string, string | number> = {}): string {
  return (boot.messages[english] || english).replace(/\{(\w+)\}/g, (gap, name) => String(gaps[name] ?? gap));
}
