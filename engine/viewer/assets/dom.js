// Builds elements. Text only ever becomes text nodes: nothing on this page parses markup.

export const byId = (id) => document.getElementById(id);

export const nodes = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of nodes(children)) element.append(child);
  return element;
}

function dress(element, classes, attributes, children) {
  if (classes) element.setAttribute("class", classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

export const html = (tag, classes, attributes, ...children) =>
  dress(document.createElement(tag), classes, attributes, children);

export const svg = (tag, classes, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");
export const range = (count) => Array.from({ length: Math.max(0, count) }, (_, index) => index);
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

// Drawing replaces elements, and the keyboard's place must outlive that.
export function keepingFocus(draw) {
  const { id } = document.activeElement ?? {};
  draw();
  if (id) byId(id)?.focus({ preventScroll: true });
}

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  close: "M6 6l12 12M18 6L6 18",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  help: "M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 14.5h8",
};

export const icon = (name) =>
  svg("svg", `icon ${name}`, { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", "", { d: ICONS[name] }));

export const iconButton = (name, title, onclick, id = name) =>
  html("button", "tool", { id, type: "button", title, "aria-label": title, onclick }, icon(name));
