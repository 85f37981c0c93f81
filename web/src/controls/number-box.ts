import { t } from "../base/boot";
import { el } from "../base/dom";
import { isAmbiguous, readNumber } from "../base/numbers";
import { formatValue } from "../state/link";

export interface NumberBox {
  input: HTMLInputElement;
  show(value: number): void;
}

const spell = (value: number) => (value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : formatValue(value));

/** A box for an exact value. It is a text box, because a number input drops decimal commas in silence. */
export function numberBox(label: string, name: string, onvalue: (value: number) => void): NumberBox {
  let exact = "";
  let short = "";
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
    onfocus() {
      if (typing || input.value === exact) return;
      write();
      input.select();
    },
    onblur() {
      typing = false;
      requestAnimationFrame(() => document.activeElement !== input && restore());
    },
  });

  function complain(message: string): void {
    input.setCustomValidity(message);
    input.reportValidity();
    // Reporting takes the focus back; the box must not trap it, so it shows the value in force again.
    write();
  }

  function write(): void {
    input.value = document.activeElement === input ? exact : short;
    input.style.setProperty("--digits", String(short.length));
  }

  function restore(): void {
    input.setCustomValidity("");
    write();
  }

  return {
    input,
    show(value) {
      exact = spell(value);
      // A value from theory may have seventeen digits. They are all there when the box is entered.
      const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(6));
      short = rounded === value ? exact : `≈${spell(rounded)}`;
      if (!typing) restore();
    },
  };
}
