// Tables. A row or cell with something behind it carries that, and its keys, as properties.
import { element } from "./dom.js";

function linked(node, { detail, tone }) {
  if (tone) node.classList.add(tone);
  if (detail) {
    Object.assign(node, { detail, keys: detail.keys, tabIndex: -1 });
    node.dataset.keys = detail.keys.join(" ");
  }
  return node;
}

export function tableBox(table, word, footer) {
  const cell = (tag, scope, item) => {
    const content = item.type === "Cell" ? item : { content: item };
    const text = word.text(content.content);
    const node = text && scope ? element(tag, { scope }, element("div", null, text)) : element("td", null, text);
    return linked(node, content);
  };
  const head = element("tr", null, table.header.map((item) => cell("th", "col", item)));
  const rows = table.rows.map((row) =>
    linked(element("tr", null, row.cells.map((item, i) => (i ? cell("td", null, item) : cell("th", "row", item)))), row),
  );
  const caption = word.text(table.caption);
  const grid = element("table", { "aria-label": caption }, element("thead", null, head), element("tbody", null, rows));
  return box(caption, [grid, table.abridged && footer()], { keydown: walk });
}

export function box(caption, content, attributes) {
  const scroller = element("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": caption, ...attributes }, content);
  return element("div", { class: "box" }, element("p", { class: "caption" }, caption), scroller);
}

// The up and down arrows walk through a table's rows and cells.
function walk(event) {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll("tbody [data-keys]")];
  if (!move || !stops.length) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + move]?.focus();
}

// Scroll a table, and nothing around it, until a row or cell is in sight.
export function bringIntoView(node) {
  const scroller = node.closest(".scroller");
  const [inner, outer] = [node, scroller].map((some) => some.getBoundingClientRect());
  const top = outer.top + scroller.querySelector("thead").offsetHeight;
  if (inner.top < top || inner.bottom > outer.bottom) {
    scroller.scrollTop += (inner.top + inner.bottom - top - outer.bottom) / 2;
  }
  if (node.tagName === "TD" && (inner.right > outer.right || inner.left < outer.left + outer.width / 2)) {
    scroller.scrollLeft += inner.right - outer.right + 24;
  }
}
