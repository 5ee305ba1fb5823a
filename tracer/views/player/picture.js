// Draw one panel in SVG. Python has already worked out every position.
import { among, element, svg } from "./dom.js";

const LAYERS = ["area", "bar", "cell", "line", "ring", "point", "center", "text"];
const CROSS = "M-1,-1L1,1M-1,1L1,-1";

export const positions = (mark) => mark.places.split(" ").map((xy) => xy.split(",").map(Number));
export const showing = (marks, moment) => marks.filter((m) => m.since <= moment && moment < m.until);

export class Picture {
  constructor(panel, story, word) {
    Object.assign(this, { panel, story, word, drawn: new Map() });
    const [width, height] = story.canvas;
    const [left, top, right, bottom] = panel.box;
    this.layers = Object.fromEntries(LAYERS.map((kind) => [kind, svg("g")]));
    const points = new Set(panel.marks.filter((m) => m.kind === "point" && !m.tone).map((m) => m.places));
    this.radius = points.size > 60 ? 3 : 5;
    // A nested <svg> clips long lines at the axes.
    const box = { x: left, y: top - 6, width: right - left, height: bottom - top + 6 };
    const clipped = svg("svg", { ...box, viewBox: Object.values(box).join(" ") }, this.layers.area, this.layers.bar, this.layers.line);
    const { cell, ring, point, center, text } = this.layers;
    const title = word.text(panel.title);
    this.svg = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": title, class: panel.cuts.length > 40 && "dense" },
      svg("g", { "aria-hidden": "true" }, this.axes(), clipped, cell, ring, point, this.labels(), center, text),
    );
    const legend = element("p", { class: "legend" }, word.text(panel.legend));
    this.node = element("figure", { "data-panel": panel.name }, element("figcaption", { title }, title), this.svg, legend);
  }

  axes() {
    const { box, ticks, axes, grid, slanted } = this.panel;
    const [left, top, right, bottom] = box;
    const [, height, slant] = this.story.canvas;
    const write = (piece, x, y, anchor, turn = 0, kind = "tick") =>
      svg("text", { class: kind, "text-anchor": anchor, transform: `translate(${x},${y}) rotate(${-turn})` }, this.word.text(piece));
    const lines = [
      ...(grid ? ticks[0].map(([x]) => `M${x},${top}V${bottom}`) : []),
      ...ticks[1].map(([y]) => `M${left},${y}H${right}`),
    ];
    const named = grid || axes[0] ? "tick" : "tick name";
    this.names = ticks[0].map(([x, text]) =>
      slanted ? write(text, x, bottom + 12, "end", slant, named) : write(text, x, bottom + 17, "middle", 0, named),
    );
    return svg(
      "g",
      null,
      svg("path", { class: "grid", d: lines.join("") }),
      ticks.some((some) => some.length) && svg("path", { class: "axis", d: `M${left},${top}V${bottom}H${right}` }),
      this.names,
      ticks[1].map(([y, text]) => write(text, left - 6, y, "end")),
      write(axes[0], (left + right) / 2, height - 9, "middle"),
      write(axes[1], 9, (top + bottom) / 2, "middle", 90),
    );
  }

  labels() {
    return this.panel.labels.flatMap(({ text, x, y, leader }) => [
      leader.length > 0 && svg("path", { class: "leader", d: `M${leader.join(" ")}` }),
      svg("text", { class: "label", x, y }, text),
    ]);
  }

  // Keep what is already drawn, so that named marks can glide and the rest stay still.
  draw(marks) {
    const before = this.drawn;
    this.drawn = new Map();
    for (const mark of marks) {
      const identity = mark.name || mark;
      if (this.drawn.has(identity)) continue;
      const node = before.get(identity) ?? this.create(mark);
      // What is faint, and a new hull around older ones, goes under the rest of its layer.
      const under = mark.tone === "faint" || (mark.kind === "area" && mark.tone === "strong");
      if (!node.parentNode) this.layers[mark.kind][under ? "prepend" : "append"](node);
      if (node.mark !== mark) this.place(node, mark);
      this.drawn.set(identity, node);
      before.delete(identity);
    }
    for (const node of before.values()) node.remove();
  }

  revealNames(moment) {
    this.panel.revealed.forEach((since, i) => (this.names[i].style.display = since <= moment ? "" : "none"));
  }

  light(keys) {
    for (const node of this.drawn.values()) node.classList.toggle("lit", among(node.mark.keys, keys));
  }

  create(mark) {
    const text = this.word.text(mark.text);
    switch (mark.kind) {
      case "point":
        return svg("g", null, this.shape(mark), text && svg("title", null, text));
      case "center":
        if (text) return svg("g", null, svg("circle", { r: 9.5 }), svg("text", null, text));
        return svg("g", null, ["halo", "cross"].map((part) => svg("path", { class: part, d: CROSS })));
      case "ring":
        return svg("g", null, svg("circle", { r: 2 * this.radius }));
      case "text":
        return svg("g", null, svg("text", { "text-anchor": mark.align }, text));
      case "cell": {
        const [[x, y], [right, bottom]] = positions(mark);
        const [width, height] = [right - x, bottom - y];
        const rect = svg("rect", { width, height, "fill-opacity": 0.05 + 0.4 * mark.shade ** 2 });
        return svg("g", null, rect, svg("text", { x: width / 2, y: height / 2 }, text));
      }
      default:
        return svg("path");
    }
  }

  shape({ color, tone }) {
    const { shapes } = this.story;
    const corners = shapes[Math.max(0, color - 1) % shapes.length];
    const r = tone === "faint" ? 3 : this.radius;
    if (!corners.length) return svg("circle", { r });
    return svg("polygon", { points: corners.map(([x, y]) => [r * x, -r * y]).join(" ") });
  }

  place(node, mark) {
    const { colors } = this.story;
    node.mark = mark;
    node.keys = mark.keys.length ? mark.keys : undefined;
    node.setAttribute("class", `mark ${mark.kind} ${mark.tone} ${mark.color ? "" : "neutral"}`);
    if (node.keys) node.dataset.keys = mark.keys.join(" ");
    if (mark.handle) node.dataset.handle = mark.handle;
    node.style.color = mark.color ? `color-mix(in srgb, ${colors[(mark.color - 1) % colors.length]}, white var(--lift))` : "";
    if (node.tagName === "path") {
      node.setAttribute("d", `M${mark.places}${mark.kind === "line" ? "" : "Z"}`);
    } else {
      const [[x, y]] = positions(mark);
      node.style.transform = `translate(${x}px,${y}px)`;
    }
  }

  // Where on the canvas a pointer is.
  locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }
}
