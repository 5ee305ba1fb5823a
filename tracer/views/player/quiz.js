// A question, asked before its step is revealed. Python has judged every possible answer.
import { element, same } from "./dom.js";
import { box } from "./tables.js";

export class Quiz {
  constructor(question) {
    Object.assign(this, { question, picked: [], verdict: null });
  }

  get keys() {
    return [...this.question.about, ...this.picked];
  }

  pick(key) {
    const { choices, picks, verdicts } = this.question;
    if (!choices.some(([choice]) => choice === key)) return;
    if (this.verdict) this.picked = [];
    this.picked = this.picked.includes(key) ? this.picked.filter((other) => other !== key) : [...this.picked, key];
    this.verdict = this.picked.length === picks ? verdicts.find(({ keys }) => same(keys, this.picked)) : null;
  }

  feedback(word) {
    if (!this.verdict) return false;
    const { right, reason } = this.verdict;
    const lead = element("strong", null, word.say(right ? "right" : "wrong"));
    return element("span", { class: `verdict ${right ? "right" : "wrong"}` }, lead, " ", word.text(reason), " ");
  }

  // The same beside the buttons, since on a small screen the narration has scrolled away.
  echo(word) {
    return Boolean(this.verdict) && element("p", { class: "echo", "aria-hidden": "true" }, this.feedback(word));
  }

  box(word, reveal) {
    const buttons = this.question.choices.map(([key, label]) => {
      const pressed = String(this.picked.includes(key));
      const button = element("button", { type: "button", "aria-pressed": pressed, "data-keys": key }, word.text(label));
      return Object.assign(button, { keys: [key] });
    });
    const giveUp = element("button", { type: "button", class: "link", "data-action": "reveal", click: reveal }, word.say("reveal"));
    return box(word.text(this.question.prompt), [element("div", { class: "choices" }, buttons), this.echo(word), giveUp]);
  }
}
