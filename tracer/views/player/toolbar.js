// The buttons, the slider and the selectors.
import { element, icon } from "./dom.js";

const ICONS = {
  first: "M6 5h2.4v14H6zM19 5v14L9 12z",
  previous: "M15.4 4.6 17 6.2 11.2 12l5.8 5.8-1.6 1.6L8 12z",
  next: "M8.6 4.6 7 6.2l5.8 5.8L7 17.8l1.6 1.6L16 12z",
  last: "M18 5h-2.4v14H18zM5 5v14l10-7z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3.6v14H7zM13.4 5H17v14h-3.6z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
  full_screen: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

export class Toolbar {
  constructor(player) {
    this.player = player;
    const { story, word, choices } = player;
    const button = (name, click) => this.dress(element("button", { type: "button", click, "data-action": name }), name);
    const select = (name, options, label) => {
      const node = element(
        "select",
        { "aria-label": label, "data-choice": name, change: () => player.choose(name, node.value) },
        options.map(([value, text]) => element("option", { value, selected: value === choices[name] }, text)),
      );
      return node;
    };
    this.buttons = {
      first: button("first", () => player.go(0)),
      previous: button("previous", () => player.go(player.step - 1)),
      play: button("play", () => player.togglePlay()),
      next: button("next", () => player.forward()),
      last: button("last", () => player.go(story.last)),
    };
    this.slider = element("input", {
      type: "range",
      min: 0,
      max: player.stops.length - 1,
      "aria-label": word.say("step"),
      input: () => player.go(player.stops[this.slider.valueAsNumber]),
    });
    const flags = story.flagged.map((step) =>
      element("span", { class: "flag", style: `--at: ${player.stops.indexOf(step) / (player.stops.length - 1)}` }),
    );
    this.position = element("span", { class: "position", style: `min-width: ${2 * String(story.last).length + 2}ch` });
    const languages = Object.entries(story.words).map(([lang, words]) => [lang, words["language.name"]]);
    const variants = story.variants.map(([name, label]) => [name, word.text(label)]);
    this.node = element(
      "div",
      { class: "toolbar" },
      element("div", { class: "title" }, word.text(story.title)),
      element(
        "div",
        { class: "settings" },
        variants.length > 0 && element("label", null, word.say("variant"), select("variant", variants, word.say("variant"))),
        languages.length > 1 && select("lang", languages, word.say("language")),
        button("theme", () => player.theme.toggle()),
        document.fullscreenEnabled && button("full_screen", () => player.toggleFullScreen()),
      ),
      element(
        "div",
        { class: "transport", hidden: story.last === 0 && "" },
        Object.values(this.buttons),
        element("span", { class: "track" }, this.slider, flags),
        this.position,
      ),
    );
  }

  dress(button, name) {
    button.title = button.ariaLabel = this.player.word.say(name);
    button.replaceChildren(icon(ICONS[name]));
    return button;
  }

  update() {
    const { step, stops, story, word, playing, asking } = this.player;
    const { first, previous, play, next, last } = this.buttons;
    first.ariaDisabled = previous.ariaDisabled = String(step === 0);
    next.ariaDisabled = last.ariaDisabled = String(step === story.last && !asking);
    if (play.title !== word.say(playing ? "pause" : "play")) this.dress(play, playing ? "pause" : "play");
    this.slider.value = stops.indexOf(step);
    this.slider.ariaValueText = this.position.textContent = word.say("position", { step, last: story.last });
  }
}
