// In a sandbox: tell Python what was dragged or clicked, and where that is in the data's units.

const SLACK = 3; // pixels that a pointer may wander in what is still a click

export function allowEditing(player, model) {
  const { root } = player;
  let drag = null;
  let busy = false; // Python is rebuilding, so only the latest move is kept for it
  let waiting = null;

  const showTool = () => (root.dataset.tool = model.get("_tool"));
  model.on("change:_tool", showTool);
  showTool();

  const flush = () => {
    if (busy || !waiting) return;
    model.send(waiting);
    [busy, waiting] = [true, null];
  };
  model.on("msg:custom", ({ edited }) => {
    if (!edited) return;
    busy = false;
    flush();
  });

  const edit = (event, handle, dragging = false) => {
    const picture = player.stage.pictures[0];
    const { box, domain } = picture.panel;
    const place = picture.locate(event).map((position, i) => {
      const share = (position - box[i]) / (box[i + 2] - box[i]);
      return domain[i] + Math.max(0.03, Math.min(0.97, share)) * (domain[i + 2] - domain[i]);
    });
    waiting = { handle, place, dragging };
    flush();
  };

  // Of the handles under the pointer, the nearest; a centre before the row that it sits on.
  const handleAt = ({ clientX, clientY }) => {
    const nodes = root.getRootNode().elementsFromPoint(clientX, clientY);
    const distance = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return Math.round(Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY));
    };
    const handles = nodes.flatMap((node) => node.closest("[data-handle]") ?? []);
    return handles.sort((a, b) => distance(a) - distance(b))[0]?.dataset.handle ?? null;
  };
  const inPicture = (event) => event.target.closest('[data-panel="points"] > svg');

  root.addEventListener("pointerdown", (event) => {
    const handle = root.dataset.tool === "move" && event.button === 0 && inPicture(event) && handleAt(event);
    drag = handle ? { handle, x: event.clientX, y: event.clientY, started: false } : null;
  });
  root.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });
  root.addEventListener("pointermove", (event) => {
    if (!drag || !event.buttons) return;
    drag.started ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > SLACK;
    if (!drag.started) return;
    root.setPointerCapture(event.pointerId); // the picture itself is replaced at every move
    drag.latest = event;
    edit(event, drag.handle, true);
  });
  const drop = () => {
    if (drag?.started) edit(drag.latest, drag.handle);
    drag = null;
  };
  for (const type of ["pointerup", "pointercancel"]) root.addEventListener(type, drop);

  const click = (event) => {
    const { tool } = root.dataset;
    if (!tool || tool === "move" || !inPicture(event)) return;
    event.stopPropagation();
    const handle = handleAt(event);
    if (handle || tool !== "remove") edit(event, handle);
  };
  root.addEventListener("click", click, { capture: true });
}
