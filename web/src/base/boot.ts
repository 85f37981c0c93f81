import type { Boot } from "../protocol";

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

// A site's addresses are relative to the page, whose own address changes as a lesson goes on.
if (boot.host === "site") {
  for (const key of ["base", "assets"] as const)
    boot[key] = new URL(`${boot[key]}/`, location.href).pathname.slice(0, -1);
}

/** Gives a sentence in the reader's language. `english` must be one string literal, to be found for translation. */
export function t(english: string, gaps: Record<string, string | number> = {}): string {
  return (boot.messages[english] || english).replace(/\{(\w+)\}/g, (gap, name) => String(gaps[name] ?? gap));
}
