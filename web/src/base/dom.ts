type Attribute = string | number | boolean | undefined | ((event: never) => void);
export type Child = Node | string | false | null | undefined;

function furnish<Made extends Element>(element: Made, attributes: Record<string, Attribute>, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** Makes an element. Attributes such as `onclick` are listeners, and strings among the children stay text. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Record<string, Attribute>, ...children: Child[]): SVGElement {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children, leaving out those that are not there. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** An element that the page's template holds. */
export function slot(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Sets text in place. Even the same text costs a layout, and a new node has the whole page restyled for :has(). */
export function setText(element: Element, text: string): void {
  const { firstChild, lastChild, textContent } = element;
  if (textContent === text) return;
  (text && firstChild === lastChild && firstChild instanceof Text ? firstChild : element).textContent = text;
}

/** Hides or shows an element in every frame of a drag: setting `hidden` restyles it even if nothing changes. */
export const setHidden = (element: Element, hidden: boolean) => element.toggleAttribute("hidden", hidden);

let lastId = 0;

export const uniqueId = () => `id${++lastId}`;
