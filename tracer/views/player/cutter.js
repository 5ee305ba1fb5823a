// The line that is dragged across a finished tree. Each band of heights stands for a moment.
import { svg } from "./dom.js";

export class Cutter {
  constructor(picture, word, onCut) {
    Object.assign(this, { picture, word, onCut, cuts: picture.panel.cuts });
    const [left, , right] = picture.panel.box;
    this.caption = svg("text", { x: right - 58 });
    this.node = svg(
      "g",
      {
        class: "cutter",
        role: "slider",
        tabindex: 0,
        "aria-label": word.say("cut"),
        "aria-orientation": "vertical",
        "aria-valuemin": 0,
        "aria-valuemax": this.cuts.length - 1,
        pointerdown: (event) => this.node.setPointerCapture(event.pointerId),
        pointermove: (event) => this.node.hasPointerCapture(event.pointerId) && this.drag(event),
        touchstart: (event) => event.preventDefault(), // or the page would scroll instead
        click: (event) => event.stopPropagation(),
        keydown: (event) => this.press(event),
      },
      svg("rect", { class: "grip", x: left, y: -12, width: right - left, height: 24 }),
      svg("path", { d: `M${left},0H${right}` }),
      svg("rect", { class: "tag", x: right - 116, y: -9, width: 116, height: 18, rx: 9 }),
      this.caption,
    );
    picture.svg.append(this.node);
  }

  // Show the line in a band, or parked above the tree if there is none.
  show(visible, cut) {
    if (!visible && this.node.matches(":focus")) this.node.closest(".player").focus({ preventScroll: true });
    this.node.style.display = visible ? "" : "none";
    this.band = this.cuts.find(({ moment }) => moment === cut?.moment);
    const { low, high } = this.band ?? this.cuts.at(-1);
    if (!this.band) this.y = high + 2;
    else if (!(high <= this.y && this.y <= low)) this.y = (low + high) / 2;
    this.caption.textContent = this.band ? this.word.text(this.band.caption) : this.word.say("cut_hint");
    this.node.style.transform = `translateY(${this.y}px)`;
    this.node.setAttribute("aria-valuenow", this.cuts.indexOf(this.band ?? this.cuts.at(-1)));
    this.node.setAttribute("aria-valuetext", this.caption.textContent);
  }

  drag(event) {
    const [, y] = this.picture.locate(event);
    this.y = Math.max(this.cuts.at(-1).high, Math.min(this.cuts[0].low, y));
    this.onCut(this.cuts.findLast(({ low }) => this.y <= low));
  }

  press(event) {
    const move = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    const cut = this.cuts[this.cuts.indexOf(this.band ?? this.cuts.at(-1)) + move];
    if (cut) this.onCut(cut);
  }
}
