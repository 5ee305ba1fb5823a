// Start every player on a page that has no kernel.
import { Player } from "./player.js";

for (const host of document.querySelectorAll(".cluster-tracer[data-step]")) {
  const data = host.querySelector('script[type="application/json"]');
  if (!data || host.shadowRoot) continue;
  const player = new Player(host);
  player.load(data.textContent, Number(host.dataset.step));
  if (host.parentNode.matches("main.alone")) player.root.focus({ preventScroll: true, focusVisible: false });
}
