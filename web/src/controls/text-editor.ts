import type { App } from "../app/app";
import { type Child, el, fill } from "../base/dom";
import type { EditOptions } from "../feeds/edit-queue";
import type { InputError, Scene } from "../protocol";
import type { Edit } from "../state/edits";
import { bindText, setInput } from "./inputs";

interface TextEditor {
  /** The field's name in `state.inputs`. */
  name: string;
  attributes: Record<string, string | number | boolean>;
  /** The text in force. */
  read(scene: Scene): string;
  write(text: string, scene: Scene): Edit;
  options?: EditOptions;
  /** Enter starts a new line, and does not end the edit. */
  multiline?: boolean;
  /** Called when a refused text has been handed in again, with nobody typing. */
  onretry?(): void;
}

/** The keys of a link that make its runs. */
const runKeys: InputError["key"][] = ["run", "path"];

/** Shows what is wrong, under the part of the text where it is. */
function pointOut(text: string, { message, hint, position, length }: InputError): Child[] {
  if (position === undefined) return [message];
  const characters = [...text];
  const end = position + (length || 1);
  const part = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  const culprit = el("mark", {}, part(position, end) || " ");
  return [
    el(
      "code",
      {},
      part(position - 16, position)
        .split("\n")
        .at(-1),
      culprit,
      part(end, end + 12).split("\n")[0],
    ),
    hint ?? message,
  ];
}

/**
 * A box whose text the plot follows key by key. A mistake stays in the box with its error. The plot keeps
 * the last text that worked until the user leaves the box, and then goes back to the one from before the
 * typing, since half a text is not what anyone meant.
 */
export function textEditor(
  { store, experiment }: App,
  { name, attributes, read, write, options, multiline, onretry }: TextEditor,
) {
  function handIn(): void {
    const { scene } = store.state;
    if (scene)
      experiment.edit(write(input.value, scene), { ...options, inputs: { [name]: input.value }, ongoing: true });
  }
  const input: HTMLTextAreaElement = el("textarea", {
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    ...attributes,
    oninput: handIn,
    // A phone's keyboard sends no key for Enter, only its line break.
    onbeforeinput(event: InputEvent) {
      if (multiline || event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      experiment.finish();
    },
    onkeydown: (event: KeyboardEvent) => event.key === "Escape" && !event.isComposing && experiment.finish(),
    onblur() {
      experiment.finish();
      if (!input.value.trim() && store.state.inputs[name]?.status === "refused") setInput(store, name, undefined);
    },
  });
  const { problem, refresh, stop } = bindText(
    store,
    name,
    input,
    () => (store.state.scene ? read(store.state.scene) : ""),
    // An emptied box is about to be typed in, and is no mistake yet.
    (problem, error) => fill(problem, ...(error && input.value.trim() ? pointOut(input.value, error) : [])),
  );
  const stopScenes = store.watch((state) => [state.scene], refresh);
  // A text that was refused for the sake of a run gets another try when the runs change.
  let methods: string | undefined;
  const stopMethods = store.watch(
    (state) => [state.scene, state.waiting],
    ({ scene, waiting, inputs }) => {
      if (waiting) return;
      const before = methods;
      methods = scene?.runs.map((run) => run.method).join();
      const { status, error } = inputs[name] ?? {};
      if (!before || before === methods || status !== "refused" || !runKeys.includes(error?.key)) return;
      handIn();
      experiment.finish();
      onretry?.();
    },
  );
  return {
    element: el("div", { class: "text-editor" }, input, problem),
    input,
    problem,
    stop() {
      stop();
      stopScenes();
      stopMethods();
    },
  };
}
