import { type Child, el, svg } from "../base/dom";

/** Strokes on a grid of 24. */
const icons = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  first: "M6 6v12M18 6l-8 6 8 6z",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  up: "M6 15l6-6 6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M7 7l10 10M17 7L7 17",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  enlarge: "M14 5h5v5M19 5l-6 6M10 19H5v-5M5 19l6-6",
  stretch: "M12 7a5 5 0 100 10 5 5 0 000-10M4 9l-2 3 2 3M20 9l2 3-2 3",
  solid: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  link: "M10 14l4-4M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  present: "M3 5h18v11H3zM12 16v4M8 20h8",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4M9 15a2 2 0 100 4 2 2 0 000-4",
  help: "M9 9a3 3 0 115 2.2c-1.2 1-2 1.5-2 3M12 18v.1",
  eye: "M3 12c4-7 14-7 18 0-4 7-14 7-18 0M12 10a2 2 0 100 4 2 2 0 000-4",
  panel: "M4 5h16v14H4zM14 5v14",
};

export type Icon = keyof typeof icons;

export function icon(name: Icon): SVGElement {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: icons[name] }),
  );
}

/** A button that shows only an icon. `action` is its hook for tests. */
export function iconButton(
  name: Icon,
  label: string,
  action: string,
  onclick: (event: MouseEvent) => void,
): HTMLButtonElement {
  return el(
    "button",
    { class: "quiet square", title: label, "aria-label": label, "data-action": action, onclick },
    icon(name),
  );
}

/** Ignores the second click of a double click, which may land on a button that the first has moved there. */
export function singleClick(onclick: (event: MouseEvent) => void): (event: MouseEvent) => void {
  return (event) => event.detail < 2 && onclick(event);
}

/** A button that opens a small popup, which closes on Escape or when a click or the focus goes elsewhere. */
export function menu(action: string, face: Child[], ...content: Child[]): HTMLDetailsElement {
  const summary = el("summary", { class: "button quiet", "data-action": action }, ...face);
  const details = el("details", { class: "menu" }, summary, el("div", { class: "popup" }, ...content));
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    details.open = false;
    summary.focus();
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(details)) details.open = false;
    });
  }
  return details;
}

export function checkbox(label: string, name: string, onchange: (on: boolean) => void) {
  const input = el("input", { type: "checkbox", "data-switch": name, onchange: () => onchange(input.checked) });
  return { input, element: el("label", { class: "check" }, input, label) };
}

export function options(list: { id: string; label: string }[]): HTMLOptionElement[] {
  return list.map(({ id, label }) => el("option", { value: id }, label));
}

/** Sets a symbol such as 2/λmax with its subscripts. */
export function symbol(text: string): Child[] {
  return text.split(/(?<=λ)(max|min)/).map((part, i) => (i % 2 ? el("sub", {}, part) : part));
}
