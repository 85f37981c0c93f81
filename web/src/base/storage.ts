type Kind = "sessionStorage" | "localStorage";

export interface Stored<Value> {
  read(): Value | undefined;
  /** Undefined removes the value. */
  write(value: Value | undefined): void;
}

/** What could not be written, which then lasts for as long as the page does. */
const unsaved = new Map<string, unknown>();

/** A value that the browser keeps as JSON. It never throws, though storage does when it is blocked or full. */
export function stored<Value>(kind: Kind, key: string): Stored<Value> {
  const name = `${kind}:${key}`;
  return {
    read() {
      if (unsaved.has(name)) return unsaved.get(name) as Value | undefined;
      try {
        return JSON.parse(globalThis[kind].getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        if (value === undefined) globalThis[kind].removeItem(key);
        else globalThis[kind].setItem(key, JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}
