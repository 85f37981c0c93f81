import type { InputError } from "../protocol";

/** What the user has put in a field, and the server has not accepted. No reply changes it. */
export interface Input {
  text: string;
  /** "editing" is not yet handed in; "sent" waits for the server; "refused" has an error. */
  status: "editing" | "sent" | "refused";
  error?: InputError;
}

/** By the field's name, such as "f", "start.1" or "2.eta". A field with no input shows the value in force. */
export type Inputs = Record<string, Input | undefined>;

/** Gives a field's new name, or null if the field is gone. */
export type Rename = (name: string) => string | null;

export function renamed(inputs: Inputs, rename: Rename): Inputs {
  return Object.fromEntries(
    Object.entries(inputs).flatMap(([name, input]) => {
      const next = rename(name);
      return next === null ? [] : [[next, input]];
    }),
  );
}

export function without(inputs: Inputs, name: string): Inputs {
  return renamed(inputs, (other) => (other === name ? null : other));
}

/** The place of the run that a field belongs to, from 0; −1 for any other field. */
export const runOfField = (name: string) => Number(/^(\d+)\./.exec(name)?.[1] ?? 0) - 1;

/** The fields of later runs move up when a run goes. */
export function afterRemoving(run: number): Rename {
  return (name) => {
    if (runOfField(name) === run) return null;
    return runOfField(name) > run ? name.replace(/^\d+/, String(runOfField(name))) : name;
  };
}
