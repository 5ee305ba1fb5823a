// The player's state: which step is showing, and what the reader has chosen.
// page.py writes assets.js, from player.css and math.woff2.
import { FONT, STYLE } from "./assets.js";
import { element } from "./dom.js";
import { listen } from "./pointing.js";
import { Quiz } from "./quiz.js";
import { Stage } from "./stage.js";
import { Theme } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { unpack } from "./unpack.js";
import { Wording } from "./wording.js";

const PAUSE = 1800; // milliseconds between steps when playing; less for a long story

export class Player {
  // A kernel, if there is one, is told of each step and can be asked for more frames.
  constructor(host, kernel = null) {
    if (![...document.fonts].some(({ family }) => family === "TracerMath")) {
      document.fonts.add(new FontFace("TracerMath", Uint8Array.from(atob(FONT), (c) => c.charCodeAt(0))));
    }
    host.dataset.lmSuppressShortcuts = "true"; // JupyterLab leaves the keys to us
    this.kernel = kernel;
    this.root = element("div", { class: "player", tabindex: 0, role: "group" });
    host.attachShadow({ mode: "open" }).append(element("style", null, STYLE), this.root);
    this.theme = new Theme(host, this.root);
    this.choices = {};
    listen(this);
  }

  load(json, step) {
    const [before, story] = [this.story, unpack(json)];
    // What the reader chose outlasts a new trace, unless Python changes it.
    for (const name of ["lang", "variant"]) if (before?.[name] !== story[name]) this.choices[name] = story[name];
    this.story = story;
    this.word = new Wording(story, this.choices);
    this.frames = new Map(story.frames.map((frame) => [frame.step, frame]));
    this.stops = this.kernel ? Array.from({ length: story.last + 1 }, (_, i) => i) : [...this.frames.keys()];
    this.answered = new Set();
    this.step = 0;
    this.build();
    this.arrive(Math.min(step, story.last));
  }

  build() {
    const { root, story, word, stops } = this;
    this.toolbar = new Toolbar(this);
    this.stage = new Stage(this);
    root.lang = this.choices.lang;
    root.ariaLabel = word.text(story.title);
    root.replaceChildren(this.toolbar.node, ...this.stage.nodes);
    if (stops.length <= story.last) {
      root.append(element("p", { class: "note" }, word.say("some_steps", { held: stops.length, all: story.last + 1 })));
    }
  }

  get frame() {
    return this.frames.get(this.step);
  }

  get asking() {
    return Boolean(this.quiz) && !this.answered.has(this.step);
  }

  // Go to a step at the reader's wish; or, if the page does not hold it, to the next that way.
  go(wanted, keepPlaying = false) {
    if (!keepPlaying) this.pause();
    const { stops } = this;
    const step = wanted < this.step ? stops.findLast((s) => s <= wanted) : stops.find((s) => s >= wanted);
    if (step === undefined || step === this.step) return this.toolbar.update();
    this.arrive(step, true);
    this.kernel?.stepped(step);
  }

  // Go to the step that Python has set.
  follow(step) {
    if (step !== this.step && step <= this.story.last) this.arrive(step);
  }

  arrive(step, picturesFirst = false) {
    Object.assign(this, { step, opened: null, cut: null });
    const question = this.frame?.question;
    this.quiz = question && !this.answered.has(step) ? new Quiz(question) : null;
    if (!this.frame) this.kernel.send({ step });
    this.show(picturesFirst);
  }

  forward(keepPlaying = false) {
    if (!this.asking) return this.go(this.step + 1, keepPlaying);
    this.answered.add(this.step);
    this.quiz = null;
    this.show();
  }

  show(picturesFirst = false) {
    this.root.dataset.step = this.step;
    this.root.ariaBusy = String(!this.frame);
    this.toolbar.update();
    if (this.frame) this.stage.show(picturesFirst);
  }

  // Redrawing replaces elements. The keyboard should stay where it was, or at least in the player.
  refocus({ dataset }) {
    const twins = [...this.root.querySelectorAll("select, button")];
    const twin = twins.find((node) => ["choice", "keys", "action"].some((n) => dataset[n] && node.dataset[n] === dataset[n]));
    (twin ?? this.root).focus({ preventScroll: true });
  }

  listMore() {
    const longest = Math.max(...this.frame.tables.map(({ rows }) => rows.length));
    this.kernel.send({ step: this.step, top: 4 * longest });
  }

  receive(json) {
    const { frames, words, math } = unpack(json);
    Object.assign(this.story.math, math);
    for (const lang in words) Object.assign(this.story.words[lang], words[lang]);
    for (const frame of frames) this.frames.set(frame.step, frame);
    if (frames.some(({ step }) => step === this.step)) this.arrive(this.step);
  }

  open(detail) {
    while (this.stage.pending) this.stage.pending();
    const hadFocus = this.stage.arithmetic.contains(this.root.getRootNode().activeElement);
    this.opened = detail;
    this.stage.showArithmetic();
    this.stage.draw();
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  answer(keys) {
    for (const key of keys) this.quiz.pick(key);
    if (this.quiz.verdict?.right) this.answered.add(this.step);
    this.show();
  }

  cutAt(cut) {
    if (cut.moment !== this.cut?.moment) this.kernel?.send({ chose: { cut: cut.moment } });
    this.cut = cut;
    this.stage.tell();
    this.stage.draw();
  }

  choose(name, value) {
    const focused = this.root.getRootNode().activeElement;
    this.choices[name] = value;
    this.kernel?.send({ chose: { [name]: value } });
    this.build();
    this.show();
    if (focused) this.refocus(focused);
  }

  togglePlay() {
    if (this.playing) {
      this.pause();
      return this.toolbar.update();
    }
    const tick = () => {
      this.forward(true);
      if (this.step === this.story.last || this.asking) this.pause();
      this.toolbar.update();
    };
    this.playing = setInterval(tick, Math.max(400, Math.min(PAUSE, 45000 / this.stops.length)));
    if (this.step === this.story.last && !this.asking) this.go(0, true);
    else tick();
  }

  pause() {
    clearInterval(this.playing);
    this.playing = null;
  }

  toggleFullScreen() {
    if (this.root.matches(":fullscreen")) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  dispose() {
    this.pause();
    this.theme.dispose();
  }
}
