// Some code, with a button that copies it.
import { element } from "./dom.js";

function render({ model, el }) {
  const [title, copy, copied] = model.get("labels");
  const style = "max-height: 16em; margin: 0; padding: 0.6em; overflow: auto; border: 1px solid #8885; white-space: pre";
  const code = element("pre", { style, tabindex: 0, role: "group", "aria-label": title });
  const click = async () => {
    getSelection().selectAllChildren(code); // where a page may not use the clipboard, Ctrl+C still works
    await navigator.clipboard.writeText(model.get("value"));
    button.textContent = copied;
  };
  const button = element("button", { type: "button", class: "jupyter-button", style: "margin: 0.5em; height: 2em", click });
  const show = () => {
    code.textContent = model.get("value");
    button.textContent = copy;
  };
  model.on("change:value", show);
  show();
  el.append(element("strong", null, title), button, code);
}

export default { render };
