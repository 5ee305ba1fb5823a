// Make elements. Text always goes in as text, never as markup.

function made(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

const maker = (namespace) => (tag, attributes, ...children) =>
  made(document.createElementNS(`http://www.w3.org/${namespace}`, tag), attributes, children);

export const element = maker("1999/xhtml");
export const svg = maker("2000/svg");
export const mathml = maker("1998/Math/MathML");

export const icon = (path) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));

// Whether the things named by `part` are all among those named by `whole`.
export const among = (part, whole) => part.length > 0 && part.every((key) => whole.includes(key));
export const same = (keys, others) => keys.length === others.length && among(keys, others);
