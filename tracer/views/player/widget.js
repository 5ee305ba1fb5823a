// Join a player to its Python widget.
import { element } from "./dom.js";
import { allowEditing } from "./editing.js";
import { Player } from "./player.js";

function render({ model, el }) {
  const host = el.appendChild(element("div", { class: "cluster-tracer" }));
  const player = new Player(host, {
    stepped(step) {
      model.set("step", step);
      requestAnimationFrame(() => setTimeout(() => model.save_changes())); // paint first
    },
    send: (message) => model.send(message),
  });
  if (model.get("_tool") !== undefined) allowEditing(player, model);
  const load = () => player.load(model.get("_payload"), model.get("step"));
  model.on("change:_payload", load);
  model.on("change:step", () => player.follow(model.get("step")));
  model.on("msg:custom", (message) => message.frame && player.receive(message.frame));
  load();
  return () => player.dispose();
}

export default { render };
