// Light or dark: as the page around the player is, until the reader chooses.

export class Theme {
  constructor(host, root) {
    Object.assign(this, { host, root, chosen: null });
    this.follow = this.follow.bind(this);
    this.observer = new MutationObserver(this.follow);
    for (const node of [document.documentElement, document.body]) this.observer.observe(node, { attributes: true });
    this.scheme = matchMedia("(prefers-color-scheme: dark)");
    this.scheme.addEventListener("change", this.follow);
    this.sighting = new IntersectionObserver(this.follow); // a widget is made before it is on the page
    this.sighting.observe(host);
    this.follow();
  }

  // Notebooks and books each mark a dark theme in their own way, but all make the text light.
  follow() {
    const [red, green, blue] = (getComputedStyle(this.host).color.match(/[\d.]+/g) ?? []).map(Number);
    this.root.dataset.theme = this.chosen ?? (red + green + blue > 420 ? "dark" : "light");
  }

  toggle() {
    this.chosen = this.root.dataset.theme === "dark" ? "light" : "dark";
    this.follow();
  }

  dispose() {
    this.observer.disconnect();
    this.sighting.disconnect();
    this.scheme.removeEventListener("change", this.follow);
  }
}
