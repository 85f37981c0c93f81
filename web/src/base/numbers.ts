/** Reads a number as people type it: with a decimal comma, spaces, full-width digits or ×10⁻⁹. Null if it is none. */
export function readNumber(typed: string): number | null {
  const plain = typed
    .replace(/×10([⁻⁰¹²³⁴-⁹]+)/, (_, power: string) => `e${power.normalize("NFKC")}`)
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

const raised = (power: number) => String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");

/** Writes a number as 1.5×10⁻⁹, to so many significant digits or else with all that it has. */
export function scientific(value: number, digits?: number): string {
  const [mantissa, power] = value.toExponential(digits && digits - 1).split("e");
  return `${String(Number(mantissa)).replace("-", "−")}×10${raised(Number(power))}`;
}

/** Writes a number for reading, to so many significant digits, as msg.Digits does in Go. Counts keep all their digits. */
export function brief(value: number, digits = 4): string {
  if (Number.isNaN(value)) return "—";
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return String(value).replace("-", "−");
  const rounded = Number(value.toPrecision(digits));
  const isPlain = Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 10 ** Math.max(6, digits);
  if (!isPlain && Number.isFinite(value)) return scientific(value, digits);
  return String(rounded).replace("Infinity", "∞").replace("-", "−");
}

/** Writes the nearest power of ten, as 100 or 10⁻⁸. */
export function powerOfTen(value: number): string {
  const power = Math.round(Math.log10(value));
  if (Math.abs(power) <= 2) return String(10 ** power);
  return `10${raised(power)}`;
}

/** Rounds to the power of ten at or below `grain`, so that a drag writes short numbers. */
export function roundTo(value: number, grain: number): number {
  const unit = 10 ** Math.floor(Math.log10(grain));
  return Number((Math.round(value / unit) * unit).toPrecision(15));
}
