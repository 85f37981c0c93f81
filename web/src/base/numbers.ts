/** Reads a number as people type it: with a decimal comma, spaces or full-width digits. Null if it is none. */
export function readNumber(typed: string): number | null {
  const plain = typed
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\s/g, "")
    .replace(/[−–ー]/g, "-")
    .replace(/[,、。]/, ".");
  const value = Number(plain);
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) && Number.isFinite(value) ? value : null;
}

/** Whether a comma may as well group thousands as start the decimals, as in 1,000. */
export function isAmbiguous(typed: string): boolean {
  return /^\s*[+−-]?[1-9]\d{0,2},\d{3}\s*$/.test(typed.normalize("NFKC"));
}

/** Writes a number for reading, to so many significant digits. */
export function brief(value: number, digits = 4): string {
  if (Number.isNaN(value)) return "–";
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return String(value).replace("-", "−");
  const size = Math.abs(value);
  const text =
    size < 1e-3 || size >= 1e6
      ? value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e")
      : String(Number(value.toPrecision(digits)));
  return text.replace("Infinity", "∞").replaceAll("-", "−");
}

/** Writes the nearest power of ten, as 100 or 10⁻⁸. */
export function powerOfTen(value: number): string {
  const power = Math.round(Math.log10(value));
  if (Math.abs(power) <= 2) return String(10 ** power);
  return `10${String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻")}`;
}

/** Rounds to the power of ten at or below `grain`, so that a drag writes short numbers. */
export function roundTo(value: number, grain: number): number {
  const unit = 10 ** Math.floor(Math.log10(grain));
  return Number((Math.round(value / unit) * unit).toPrecision(15));
}

/** Rounds shares to so many parts of the whole and keeps their sum, by the largest remainder method. */
export function roundShares(shares: number[], parts: number): number[] {
  const counts = shares.map((share) => Math.floor(share * parts));
  const missing = Math.round(shares.reduce((sum, share, i) => sum + share * parts - counts[i], 0));
  const remainder = (i: number) => shares[i] * parts - counts[i];
  const raised = [...shares.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, missing);
  return counts.map((count, i) => (count + Number(raised.includes(i))) / parts);
}
