// Pointing at, choosing and typing at things in the player.

const KEYS = {
  ArrowLeft: (player) => player.go(player.step - 1),
  ArrowRight: (player) => player.forward(),
  Home: (player) => player.go(0),
  End: (player) => player.go(player.story.last),
  " ": (player) => player.togglePlay(),
  Escape: (player) => player.open(null),
};

export function listen(player) {
  const { root } = player;
  let pointed = null; // the node under the pointer
  let held = null; // a cluster chosen in a picture, which waits for a second

  // In a picture, what can be pointed at may lie under what cannot.
  const target = (event) => {
    const inPicture = event.target.closest("figure") && event.clientX !== undefined;
    const nodes = inPicture ? root.getRootNode().elementsFromPoint(event.clientX, event.clientY) : [event.target];
    return nodes.map((node) => node.closest("[data-keys]")).find((node) => node?.keys) ?? null;
  };

  const detailAt = (node) => {
    if (node.detail?.workings.length) return node.detail;
    if (player.asking) return { keys: node.keys };
    const waiting = held?.opened === player.opened && node.mark && node.keys.length === 1 && held.key !== node.keys[0];
    const pair = waiting && player.stage.detailOf([held.key, node.keys[0]]);
    const isPair = pair && (pair.workings.length || held.opened.keys.length > 1);
    return isPair ? pair : player.stage.detailOf(node.keys);
  };

  const point = (event) => {
    const node = event.type === "pointerleave" ? null : target(event);
    if (node === pointed || event.pointerType === "touch") return;
    pointed = node;
    player.stage.draw(node && detailAt(node));
    if (node) player.stage.reveal(node);
  };

  const choose = (event) => {
    const node = target(event);
    if (player.asking) return node && player.answer(node.keys);
    if (!node) return event.target.closest("figure") && player.open(null);
    const opened = detailAt(node);
    const first = node.mark && node.keys.length === 1 && held?.opened !== player.opened;
    held = first ? { key: node.keys[0], opened } : null;
    player.open(opened);
    player.stage.reveal(node);
  };

  root.addEventListener("pointermove", point);
  root.addEventListener("pointerleave", point);
  root.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && point(event));
  root.addEventListener("click", choose);
  root.addEventListener("keydown", (event) => {
    const { key, target: node } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || node.tagName === "SELECT") return;
    const own = node.tagName === "BUTTON" && (key === " " || key === "Enter");
    if (own || key.startsWith("Arrow")) event.stopPropagation(); // keep them from the notebook
    if (own || !(key in KEYS || (key === "Enter" && node.keys))) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Enter") choose(event);
    else KEYS[key](player);
  });
}
