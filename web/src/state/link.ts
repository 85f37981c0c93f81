// Edits links as text. What they mean, and whether they are valid, is for the server to say.

import { linkKeys } from "../protocol";

type ScreenKey = Extract<(typeof linkKeys)[number], { role: "screen" | "reader" }>["name"];

/** In the order of a canonical link. */
const screenKeys = linkKeys.flatMap((key) => (key.role === "screen" || key.role === "reader" ? [key.name] : []));

/** The keys for what is on screen, with their values as a link spells them. */
export type Screen = Partial<Record<ScreenKey, string>>;

type Pair = [key: string, value: string];

function pairs(link: string): Pair[] {
  return link
    .split("&")
    .filter(Boolean)
    .map((pair) => {
      const [key] = pair.split("=", 1);
      return [key.toLowerCase(), pair.slice(key.length + 1)];
    });
}

function format(list: Pair[]): string {
  return list.map((pair) => pair.join("=")).join("&");
}

/** Percent-encodes all but letters, digits, "." and "-", so that a link survives Markdown and chat. */
export function encode(text: string): string {
  const formatByte = (byte: number) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^A-Za-z0-9.-]+/g, (others) =>
    Array.from(new TextEncoder().encode(others), formatByte).join(""),
  );
}

export function formatValue(value: number | string): string {
  return String(value).replace("e+", "e");
}

export function valuesOf(link: string, key: string): string[] {
  return pairs(link).flatMap(([name, value]) => (name === key ? [value] : []));
}

/** Replaces keys in place. A list repeats its key, and null removes it. */
export function withKeys(link: string, changes: Record<string, string | string[] | null>): string {
  let list = pairs(link);
  for (const [key, change] of Object.entries(changes)) {
    const found = list.findIndex(([name]) => name === key);
    if (found < 0 && change === null) continue;
    list = list.filter(([name]) => name !== key);
    const added = [change ?? []].flat().map((value): Pair => [key, value]);
    list.splice(found < 0 ? list.length : found, 0, ...added);
  }
  return format(list);
}

/** Undoes percent-encoding. A link that was cut short stays as it is, for the server to refuse. */
export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The first item of a list such as "gd,eta:0.1". */
export const idOf = (list: string) => list.split(",")[0];

/** The settings in a list such as "gd,eta:0.1", decoded. */
export function settingsOf(list: string): Record<string, string> {
  const items = list.split(",").map((item) => decode(item).split(/:(.*)/s, 2));
  return Object.fromEntries(items.filter((item) => item.length > 1));
}

/** Changes the settings in a list such as "gd,eta:0.1"; null removes one. */
export function withSettings(list: string, changes: Record<string, number | string | null>): string {
  const items = list.split(",").filter(Boolean);
  for (const [key, value] of Object.entries(changes)) {
    const found = items.findIndex((item) => decode(item).startsWith(`${key}:`));
    const added =
      value === null ? [] : [`${encode(key)}:${encode(typeof value === "string" ? value : formatValue(value))}`];
    items.splice(found < 0 ? items.length : found, 1, ...added);
  }
  return items.join(",");
}

/** Separates the experiment from what is on screen. */
export function split(link: string): { experiment: string; screen: Screen } {
  const onScreen = ([key]: Pair) => screenKeys.includes(key as ScreenKey);
  const list = pairs(link);
  return {
    experiment: format(list.filter((pair) => !onScreen(pair))),
    screen: Object.fromEntries(list.filter(onScreen)),
  };
}

export function join(experiment: string, screen: Screen): string {
  const shown = screenKeys.flatMap((key): Pair[] => (screen[key] ? [[key, screen[key]]] : []));
  return format([...pairs(experiment), ...shown]);
}
