// Builders of elements. A string given to them always becomes text, never markup.
import { type Icon, icons } from "./icons";

type Tags = HTMLElementTagNameMap;
export type Child = Node | string | false | null;

export function h<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, leaving out those that are false or null. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== null));
}

export function svg(
  tag: string,
  attributes: Record<string, string>,
  ...children: Node[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function icon(name: Icon): SVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: icons[name] }));
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

/** A button that shows only its icon. */
export function iconButton(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  const properties = { className: "quiet square", ariaLabel: label, title: label, onclick };
  return h("button", { type: "button", ...properties }, icon(name));
}

/** A button with an icon and a label. A narrow screen may show the icon alone. */
export function toolButton(name: Icon, label: string, className = "quiet"): HTMLButtonElement {
  return h(
    "button",
    { type: "button", className },
    icon(name),
    h("span", { className: "label" }, label),
  );
}

/** For what is set at every frame: the browser lays nothing out if the text is the same. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Wraps `draw` so that it runs only when its argument is not the one that it had last. */
export function whenChanged<Value>(draw: (value: Value) => void): (value: Value) => void {
  let last: { value: Value } | null = null;
  return (value) => {
    if (last && last.value === value) return;
    last = { value };
    draw(value);
  };
}
