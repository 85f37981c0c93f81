import { el, setText, uniqueId } from "../base/dom";
import { readNumber } from "../base/numbers";
import type { Control } from "../protocol";
import type { Value } from "../state/edits";
import { scaleOf } from "../state/scale";
import type { State } from "../state/state";
import type { Store } from "../state/store";
import { bindMenu } from "./inputs";
import { boxText, numberBox } from "./number-box";
import { tickRow } from "./ticks";
import { options } from "./widgets";

/** Sets a value. `inputs` goes on to the edit. `drag` is given for a slider: "moving" until it is released. */
export type Setter = (value: Value, inputs: Record<string, string>, drag?: "moving" | "released") => void;

/** A control with this value takes a typed one, and shows none of its own. */
export const unknownValue = "";

export interface Field {
  element: HTMLElement;
  show(control: Control): void;
  /** Moves the ticks in mid-drag. */
  moveTicks?(values: (number | null)[]): void;
  stop(): void;
}

/** `name` is the field's in `state.inputs`, and `hook` is what the link's `sliders` calls it: "l2" or "1.eta". */
interface Names {
  name: string;
  hook: string;
}

function caption(control: Control, id: string): HTMLElement {
  const sign = control.symbol && el("var", {}, control.symbol);
  const words = control.label !== control.symbol && control.label;
  return el("label", { for: id, title: control.help }, sign, sign && " ", words);
}

function choice(store: Store<State>, first: Control, { name, hook }: Names, set: Setter): Field {
  const id = uniqueId();
  const onchange = () => set(select.value, { [name]: select.value });
  const select = el(
    "select",
    { id, "data-choice": hook, "aria-description": first.help, onchange },
    ...options(first.choices ?? []),
  );
  const menu = bindMenu(store, name, select);
  return {
    element: el("div", { class: "field choice" }, caption(first, id), select),
    show: (control) => menu.show(String(control.value)),
    stop: menu.stop,
  };
}

function slider(store: Store<State>, first: Control, { name, hook }: Names, set: Setter): Field {
  const id = uniqueId();
  let control = first;
  let scale = scaleOf(first);
  let value = Number(first.value);
  /** The last value that did not come from the slider. The span keeps it, so that a drag can return there. */
  let reach = value;
  let dragged: number | null = null;
  let held = false;
  let keyDown = false;

  const box = numberBox(store, first.label, name, set, () => set(null, {}));
  box.input.dataset.number = hook;
  // A phone's number pad has no minus sign.
  if ((first.min ?? 0) >= 0) box.input.inputMode = "decimal";
  const ticks = tickRow((picked) => set(picked, { [name]: boxText(picked) }));
  const note = el("p", { class: "note" });
  const range = el("input", {
    id,
    type: "range",
    min: 0,
    "data-slider": hook,
    "aria-description": first.help,
    oninput() {
      held = true;
      value = dragged = scale.valueAt(range.valueAsNumber);
      range.setAttribute("aria-valuetext", boxText(value));
      set(value, { [name]: boxText(value) }, "moving");
    },
    // A held key repeats its change events, and is one gesture all the same.
    onchange: () => keyDown || release(),
    onkeydown() {
      keyDown = true;
    },
    onkeyup: release,
    onpointerup: release,
    onpointercancel: release,
    onblur: release,
  });

  function release(): void {
    keyDown = false;
    if (!held) return;
    held = false;
    // With no input left, another experiment was opened in mid-drag, and the value is not meant for it.
    if (store.state.inputs[name]) set(value, { [name]: boxText(value) }, "released");
    else refresh();
  }

  function refresh(): void {
    range.hidden = control.value === unknownValue;
    if (!held) {
      const input = store.state.inputs[name];
      value = (input?.status === "sent" ? readNumber(input.text) : null) ?? Number(control.value);
      if (!input && value !== dragged) reach = value;
      scale = scaleOf({ ...control, value }, reach);
      range.max = String(scale.positions);
      // Several positions may give one value: moving to the first of them would trap the arrow keys.
      if (scale.valueAt(range.valueAsNumber) !== value) range.valueAsNumber = scale.share(value) * scale.positions;
      range.setAttribute("aria-valuetext", boxText(value));
    }
    box.show(range.hidden ? null : held ? value : Number(control.value));
    ticks.show(control.ticks ?? [], scale, value);
    // A tick's help is otherwise a tooltip, which a finger cannot reach.
    const reached = held ? undefined : control.ticks?.find((tick) => tick.value === value);
    setText(note, [reached?.help, control.note].filter(Boolean).join(" "));
  }

  const stop = store.watch((state) => [held || state.inputs[name]], refresh);
  return {
    element: el("div", { class: "field" }, caption(first, id), box.input, range, ticks.element, box.problem, note),
    show(latest) {
      control = latest;
      refresh();
    },
    moveTicks(values) {
      if (held || values.length !== control.ticks?.length) return;
      const moved = control.ticks.map((tick, i) => ({ ...tick, value: values[i] }));
      ticks.show(moved, scale, value);
    },
    stop() {
      stop();
      box.stop();
    },
  };
}

export function field(store: Store<State>, control: Control, names: Names, set: Setter): Field {
  return (control.choices ? choice : slider)(store, control, names, set);
}
