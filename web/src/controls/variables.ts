import type { App } from "../app/app";
import type { Scene } from "../protocol";
import { originOfKey } from "../state/chosen";
import { type Edit, inTurn } from "../state/edits";
import { valuesOf, withKeys } from "../state/link";
import { setInput } from "./inputs";

/** A surface becomes a curve only once the user has stopped for so many milliseconds. */
const typingPause = 1200;

/** How many numbers each key has in one variable. It has twice as many in two. */
const numbersOnCurve = { domain: 2, start: 1 };
type Key = keyof typeof numbersOnCurve;
const keys = Object.keys(numbersOnCurve) as Key[];

const variablesOf = (scene: Scene) => (scene.surface.curve ? 1 : 2);

/** What is on screen for a surface means nothing for a curve, and the other way round. */
const otherScreen = { view: undefined, pin: undefined, stretch: undefined, camera: undefined, map: undefined };

/**
 * Moves a formula between a surface and a curve while it or its constraints are typed. It becomes a surface
 * as soon as either has y, and a curve only after a pause, since `x^2 + y^2` passes through `x^2`. Each
 * gets its own domain and start back.
 */
export function variableSwitch(
  { store, requests, experiment }: App,
  field: string,
  setText: (scene: Scene, text: string) => Edit,
) {
  /** The values that were last in force with each number of variables. */
  const last: Record<number, Partial<Record<Key, { value: string; byUser: boolean }>>> = { 1: {}, 2: {} };
  /** The number of variables of the text in the box, while the scene has not caught up with it. */
  let wanted: number | undefined;
  let text = "";
  let typing = false;
  let due = false;
  let timer = 0;

  /** Gives a link the domain and start for so many variables, if it has those for the other number. */
  function withVariables(variables: number, scene: Scene): Edit {
    const known = { ...last[variables] };
    // A new curve is framed anew, unless the user chose where.
    const keepsAll = variables === 2 || variablesOf(scene) === 1;
    return (link) => {
      const changes: Partial<Record<Key, string | null>> = {};
      for (const key of keys) {
        const given = valuesOf(link, key)[0];
        if (given && given.split(",").length === variables * numbersOnCurve[key]) continue;
        if (known[key]?.byUser || (given && keepsAll)) changes[key] = known[key]?.value ?? null;
        else if (given) changes[key] = null;
      }
      return withKeys(link, changes);
    };
  }

  function write(typed: string, scene: Scene): Edit {
    const variables = wanted ?? variablesOf(scene);
    return inTurn(setText(scene, typed), withVariables(variables, scene));
  }

  function change(variables: number, scene: Scene): void {
    wanted = variables;
    const options = { fill: true, inputs: { [field]: text }, ongoing: typing, screen: otherScreen };
    experiment.edit(write(text, scene), options);
  }

  function askIfCurve(): void {
    const { scene, link, waiting, inputs } = store.state;
    if (!due || waiting || !scene) return;
    due = false;
    if (scene.surface.curve || scene.surface.id || inputs[field]?.status === "refused") return;
    const formula = valuesOf(link, "f")[0];
    const asked = text;
    requests.ask("variables", { type: "fit", link }, ({ header }) => {
      const { state } = store;
      const unchanged = text === asked && valuesOf(state.link, "f")[0] === formula;
      if (header.type === "fit" && header.curve && unchanged && state.scene) change(1, state.scene);
    });
  }

  store.watch(
    (state) => [state.scene, state.chosen],
    ({ scene, chosen }) => {
      if (!scene) return;
      const variables = variablesOf(scene);
      if (variables === wanted) wanted = undefined;
      for (const key of keys)
        last[variables][key] = { value: valuesOf(scene.link, key)[0], byUser: originOfKey(chosen, key) === "user" };
    },
  );
  store.watch((state) => [state.scene, state.waiting], askIfCurve);
  store.watch(
    (state) => [state.inputs[field]?.error],
    ({ scene, inputs }) => {
      const { error, status } = inputs[field] ?? {};
      if (status !== "refused" || !scene) return;
      // A formula that has gained y is refused for the curve's domain.
      if (error?.key === "domain" && scene.surface.curve && wanted !== 2) {
        setInput(store, field, undefined);
        change(2, scene);
      } else wanted = undefined;
    },
  );

  function stopped(): void {
    if (!timer) return;
    clearTimeout(timer);
    [timer, due] = [0, true];
    askIfCurve();
  }

  return {
    /** The edit for a keystroke. */
    write(typed: string, scene: Scene): Edit {
      clearTimeout(timer);
      [text, typing, due, timer] = [typed, true, false, setTimeout(stopped, typingPause)];
      // A keystroke may overtake the change to a curve.
      if (wanted === 1) wanted = undefined;
      return write(typed, scene);
    },
    /** The user has pressed Enter, or left the box. */
    finished(): void {
      typing = false;
      stopped();
    },
  };
}
