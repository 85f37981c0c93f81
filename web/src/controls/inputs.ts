// Ties boxes and menus to `state.inputs`. A field shows the user's input for as long as there is one,
// and otherwise the value in force, so that no reply can overwrite what was typed.

import { el, setText } from "../base/dom";
import { type Input, without } from "../state/inputs";
import type { State } from "../state/state";
import type { Store } from "../state/store";

export function setInput(store: Store<State>, name: string, input: Input | undefined): void {
  const others = without(store.state.inputs, name);
  store.set({ inputs: input ? { ...others, [name]: input } : others });
}

/** An error stays while its correction is on the way, so that it does not blink at each key. */
export function errorOf({ inputs, connection }: State, name: string): Input["error"] {
  return inputs[name]?.status === "refused" || connection === "open" ? inputs[name]?.error : undefined;
}

export interface Binding {
  /** The field's error, to be placed under it. */
  problem: HTMLElement;
  /** Call it when the value in force has changed. */
  refresh(): void;
  /** Call it when the field is removed. */
  stop(): void;
}

/** Escape drops a text that is not handed in or was refused. */
export function bindText(
  store: Store<State>,
  name: string,
  box: HTMLInputElement | HTMLTextAreaElement,
  inForce: () => string,
  showError = (problem: HTMLElement, error: Input["error"]) => setText(problem, error?.hint ?? error?.message ?? ""),
): Binding {
  const problem = el("p", { id: `problem-${name}`, class: "problem", role: "status", "data-problem": name });
  box.setAttribute("aria-describedby", problem.id);
  box.addEventListener("keydown", (event) => {
    const { key, isComposing } = event as KeyboardEvent;
    if (key !== "Escape" || isComposing || (store.state.inputs[name]?.status ?? "sent") === "sent") return;
    setInput(store, name, undefined);
  });

  function refresh(): void {
    const text = store.state.inputs[name]?.text ?? inForce();
    if (box.value !== text) box.value = text;
  }

  const stopText = store.watch((state) => [state.inputs[name]?.text], refresh);
  const stopError = store.watch(
    (state) => [errorOf(state, name)],
    (state) => {
      const error = errorOf(state, name);
      box.setAttribute("aria-invalid", String(Boolean(error)));
      showError(problem, error);
      if (error) box.closest("details")?.setAttribute("open", "");
      if (error && box === document.activeElement) problem.scrollIntoView({ block: "nearest" });
    },
  );
  return {
    problem,
    refresh,
    stop() {
      stopText();
      stopError();
    },
  };
}

/**
 * A refused choice stays only while its menu has the focus, so that the arrow keys can pass it.
 * Its error is a notice, which outlasts it.
 */
export function bindMenu(store: Store<State>, name: string, select: HTMLSelectElement) {
  let inForce = "";
  function refresh(): void {
    const input = store.state.inputs[name];
    const left = input?.status === "refused" && document.activeElement !== select;
    if (left) setInput(store, name, undefined);
    select.ariaInvalid = String(input?.status === "refused" && !left);
    select.value = input && !left ? input.text : inForce;
  }
  select.addEventListener("blur", () => setTimeout(refresh));
  // A refusal that comes within one frame may be made a notice before this menu has seen its input.
  const stopError = store.watch((state) => [state.inputError], refresh);
  const stopInput = store.watch(
    (state) => [state.inputs[name]],
    ({ inputs }) => {
      if (inputs[name]?.status === "refused") store.set({ inputError: inputs[name].error });
      refresh();
    },
  );
  return {
    show(value: string) {
      inForce = value;
      refresh();
    },
    refresh,
    stop() {
      stopError();
      stopInput();
    },
  };
}
