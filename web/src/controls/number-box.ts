import { t } from "../base/boot";
import { el } from "../base/dom";
import { isAmbiguous, readNumber } from "../base/numbers";
import { formatValue } from "../state/link";
import type { State } from "../state/state";
import type { Store } from "../state/store";
import { type Binding, bindText, setInput } from "./inputs";

export interface NumberBox extends Pick<Binding, "problem" | "stop"> {
  input: HTMLInputElement;
  /** Sets the value in force; null if it is not known yet. */
  show(value: number | null): void;
}

/** Takes a typed value. Pass `inputs` on to the edit, so that the text stays until the server accepts it. */
type Taker<Value> = (value: Value, inputs: Record<string, string>) => void;

export const boxText = (value: number) =>
  value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : formatValue(value);

function refuse(store: Store<State>, name: string, text: string, message: string): void {
  setInput(store, name, { text, status: "refused", error: { type: "error", message } });
}

/**
 * A box for an exact value, which Enter or leaving the box hands in. It is a text box, because a number
 * input drops decimal commas in silence. An emptied box calls `onempty`, and shows the value in force.
 */
export function numberBox(
  store: Store<State>,
  label: string,
  name: string,
  onvalue: Taker<number>,
  onempty?: () => void,
): NumberBox {
  let [exact, short] = ["", ""];
  const input: HTMLInputElement = el("input", {
    class: "number",
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    "aria-label": label,
    "data-number": name,
    oninput: () => setInput(store, name, { text: input.value, status: "editing" }),
    onkeydown: (event: KeyboardEvent) => event.key === "Enter" && !event.isComposing && handIn(),
    onfocus() {
      if (store.state.inputs[name] || input.value === exact) return;
      refresh();
      input.select();
    },
    onblur() {
      handIn();
      refresh();
    },
  });
  const { problem, refresh, stop } = bindText(store, name, input, () =>
    document.activeElement === input ? exact : short,
  );

  function handIn(): void {
    const { text, status } = store.state.inputs[name] ?? { text: "" };
    if (status !== "editing") return;
    const value = readNumber(text);
    setInput(store, name, undefined);
    if (!text.trim()) onempty?.();
    else if (value === null) refuse(store, name, text, t("Type a number, such as 0.5 or 1e-3."));
    else if (isAmbiguous(text))
      refuse(store, name, text, t("That comma has two readings. Write 1000, or 1.000 for decimals."));
    else onvalue(value, { [name]: text });
  }

  return {
    input,
    problem,
    stop,
    show(value) {
      if (value === null) {
        exact = short = "";
        return refresh();
      }
      exact = boxText(value);
      // A value from theory may have seventeen digits. They are all there when the box is entered.
      const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(6));
      short = rounded === value ? exact : `≈${boxText(rounded)}`;
      input.style.setProperty("--digits", String(short.length));
      refresh();
    },
  };
}

/** The boxes for a least and a greatest value. They are handed in together, so either may be typed first. */
export function intervalBoxes(store: Store<State>, names: string[], labels: string[], onvalues: Taker<number[]>) {
  let inForce = [0, 1];
  const boxes = names.map((name, end) =>
    numberBox(store, labels[end], name, (value, inputs) => {
      const other = names[1 - end];
      const { text = "" } = store.state.inputs[other] ?? {};
      const typed = isAmbiguous(text) ? null : readNumber(text);
      const values = inForce.with(end, value).with(1 - end, typed ?? inForce[1 - end]);
      if (values[0] >= values[1])
        return refuse(store, name, inputs[name], t("The least value must be below the greatest."));
      if (typed !== null) setInput(store, other, undefined);
      onvalues(values, typed === null ? inputs : { ...inputs, [other]: text });
    }),
  );
  return {
    inputs: boxes.map((box) => box.input),
    problem: problemsOf(boxes),
    show(values: number[]) {
      inForce = values;
      for (const [end, box] of boxes.entries()) box.show(values[end]);
    },
  };
}

/** The place for the errors of a row of boxes. It shows the first. */
export const problemsOf = (boxes: NumberBox[]) => el("div", { class: "problems" }, ...boxes.map((box) => box.problem));
