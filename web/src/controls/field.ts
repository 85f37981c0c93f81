import { el, setText, uniqueId } from "../base/dom";
import type { Control } from "../protocol";
import { scaleOf } from "../state/scale";
import { numberBox } from "./number-box";
import { tickRow } from "./ticks";
import { options } from "./widgets";

/** Sets a value. `done` is false while the hand is still on the slider. */
export type Setter = (value: number | string, done: boolean) => void;

export interface Field {
  element: HTMLElement;
  show(control: Control): void;
  /** Moves the ticks in mid-drag. */
  moveTicks?(values: number[]): void;
}

function caption(control: Control, id: string): HTMLElement {
  const sign = control.symbol && el("var", {}, control.symbol);
  const words = control.label !== control.symbol && control.label;
  return el("label", { for: id, title: control.help }, sign, sign && " ", words);
}

function choice(first: Control, name: string, set: Setter): Field {
  const id = uniqueId();
  const onchange = () => set(select.value, true);
  const select = el(
    "select",
    { id, "data-choice": name, "aria-description": first.help, onchange },
    ...options(first.choices ?? []),
  );
  return {
    element: el("div", { class: "field choice" }, caption(first, id), select),
    show(control) {
      select.value = String(control.value);
    },
  };
}

function slider(first: Control, name: string, set: Setter): Field {
  const id = uniqueId();
  let control = first;
  let scale = scaleOf(first);
  let value = Number(first.value);
  let held = false;
  let keyDown = false;

  const box = numberBox(first.label, name, (typed) => set(typed, true));
  // A phone's number pad has no minus sign.
  if ((first.min ?? 0) >= 0) box.input.inputMode = "decimal";
  const ticks = tickRow((picked) => set(picked, true));
  const note = el("p", { class: "note" });
  const range = el("input", {
    id,
    type: "range",
    min: 0,
    "data-slider": name,
    "aria-description": first.help,
    oninput() {
      held = true;
      value = scale.valueAt(range.valueAsNumber);
      set(value, false);
      paint();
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
    set(value, true);
  }

  function paint(): void {
    box.show(value);
    range.setAttribute("aria-valuetext", box.input.value);
    range.style.setProperty("--share", String(range.valueAsNumber / scale.positions));
  }

  return {
    element: el("div", { class: "field" }, caption(first, id), box.input, range, ticks.element, note),
    show(latest) {
      control = latest;
      if (!held) {
        scale = scaleOf(control);
        value = Number(control.value);
        range.max = String(scale.positions);
        // Several positions may give one value: moving to the first of them would trap the arrow keys.
        if (scale.valueAt(range.valueAsNumber) !== value) range.valueAsNumber = scale.share(value) * scale.positions;
        paint();
      }
      ticks.show(control.ticks ?? [], scale, value);
      // A tick's help is otherwise a tooltip, which a finger cannot reach.
      const reached = held ? undefined : control.ticks?.find((tick) => tick.value === value);
      setText(note, [reached?.help, control.note].filter(Boolean).join(" "));
    },
    moveTicks(values) {
      if (held || values.length !== control.ticks?.length) return;
      const moved = control.ticks.map((tick, i) => ({ ...tick, value: values[i] }));
      ticks.show(moved, scale, value);
    },
  };
}

/** `name` is the control's hook, as the link's `sliders` would name it: "l2" or "1.eta". */
export function field(control: Control, name: string, set: Setter): Field {
  return (control.choices ? choice : slider)(control, name, set);
}
