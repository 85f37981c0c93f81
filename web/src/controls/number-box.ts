import { t } from "../boot";
import { el } from "../dom";
import { spellValue } from "../model/link";
import { isAmbiguous, readNumber } from "../model/numbers";

export interface NumberBox {
  input: HTMLInputElement;
  show(value: number): void;
}

/** A box for an exact value. It is a text box, because a number input drops decimal commas in silence. */
export function numberBox(label: string, name: string, onvalue: (value: number) => void): NumberBox {
  let shown = "";
  let typing = false;
  const input = el("input", {
    class: "number",
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    "aria-label": label,
    "data-number": name,
    oninput() {
      typing = true;
      input.setCustomValidity("");
    },
    onchange() {
      typing = false;
      const value = readNumber(input.value);
      if (value === null) complain(t("Type a number, such as 0.5 or 1e-3."));
      else if (isAmbiguous(input.value)) complain(t("That comma has two readings. Write 1000, or 1.000 for decimals."));
      else onvalue(value);
    },
    onblur() {
      typing = false;
      if (!input.validity.valid) requestAnimationFrame(() => document.activeElement !== input && restore());
    },
  });

  function complain(message: string): void {
    input.setCustomValidity(message);
    input.reportValidity();
    // Reporting takes the focus back; the box must not trap it, so it shows the value in force again.
    input.value = shown;
  }

  function restore(): void {
    input.setCustomValidity("");
    input.value = shown;
    input.style.setProperty("--digits", String(shown.length));
  }

  return {
    input,
    show(value) {
      shown = value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : spellValue(value);
      if (!typing) restore();
    },
  };
}
