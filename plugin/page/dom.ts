// The only place that makes elements. A string is always a text node, so nobody's words can become markup.

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

function present(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(present);
  return child ? [child] : [];
}

export function fill<T extends Element>(element: T, ...children: Child[]): T {
  element.replaceChildren(...present(children));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The frame's sandbox allows no forms. An Enter that picks a character in an input method is not a submission. */
export function onEnter(submit: () => void): (event: Event) => void {
  return (event) => {
    const { key, isComposing } = event as KeyboardEvent;
    if (key !== "Enter" || isComposing) return;
    event.preventDefault();
    submit();
  };
}
