// Join a player to its Python widget.
import { element } from "./dom.js";
import { Player } from "./player.js";

function render({ model, el }) {
  const host = el.appendChild(element("div", { class: "cluster-tracer" }));
  const player = new Player(host, {
    stepped(step) {
      model.set("step", step);
      model.save_changes();
    },
    send: (message) => model.send(message),
  });
  const load = () => player.load(model.get("_payload"), model.get("step"));
  model.on("change:_payload", load);
  model.on("change:step", () => player.follow(model.get("step")));
  model.on("msg:custom", (message) => player.receive(message.frame));
  load();
  return () => player.dispose();
}

export default { render };
