import { boot } from "../base/boot";
import type { Mark, RoleStyle, Theme } from "../protocol";

export function themeOf(dark: boolean): Theme {
  return dark ? boot.style.dark : boot.style.light;
}

export interface RunLook {
  colour: string;
  glyph: string;
  dash: number[];
}

export function runLook(theme: Theme, place: number): RunLook {
  const { glyph, dash = [] } = boot.style.runs[place % boot.style.runs.length];
  return { colour: theme.runs[place % theme.runs.length], glyph, dash };
}

/** The style of a mark drawn by the run at `place`, with its colour looked up. */
export function markLook(theme: Theme, mark: Pick<Mark, "role" | "group">, place: number): RoleStyle {
  const role = boot.style.roles[mark.role];
  if (mark.group) return { ...role, colour: theme.groups[(mark.group - 1) % theme.groups.length] };
  return { ...role, colour: role.colour === "run" ? runLook(theme, place).colour : theme.colours[role.colour] };
}

/** The red, green and blue of #rrggbb, from 0 to 255. */
export function channels(colour: string): number[] {
  return [1, 3, 5].map((i) => Number.parseInt(colour.slice(i, i + 2), 16));
}

export function mix(from: string, to: string, share: number): string {
  const end = channels(to);
  const mixed = channels(from).map((start, i) => Math.round(start + (end[i] - start) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

export function font(size: number, weight = 400): string {
  return `${weight} ${size}px system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif`;
}
