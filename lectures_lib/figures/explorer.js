// Shows what Python computed: no statistics and no drawing happen here.

function paint(explorer, frame) {
  explorer.querySelectorAll("[data-slot]").forEach((element, number) => {
    const [name, content] = [element.dataset.slot, frame[number]];
    // Even the same content would be laid out and drawn again.
    if (content === (element.getAttribute(name) ?? element.textContent)) return;
    if (name === "text") element.textContent = content;
    else element.setAttribute(name, content);
  });
}

// JupyterLab would take a radio button's arrow keys, and fold the section with them.
function keepArrows(key) {
  if (key.key.startsWith("Arrow") && key.target.matches(".explorer-input input")) {
    key.stopPropagation();
  }
}

// In Jupyter, the kernel sends each frame, and then those that are one step away.
async function render({ model, el }) {
  addEventListener("keydown", keepArrows, true);
  el.classList.add("explorer");
  el.innerHTML = model.get("html");
  const inputs = await Promise.all(model.get("inputs").map((id) => model.widget_manager.get_model(id)));
  const ready = () => model.get("nearby")[inputs.map((input) => input.get("index"))];
  const show = (frame) => frame?.length && paint(el, frame);
  const repaint = () => show(ready() ?? model.get("frame"));
  inputs.forEach((input) => input.on("change:index", () => show(ready())));
  model.on("change:html", () => (el.innerHTML = model.get("html")));
  model.on("change:frame", repaint);
  repaint();
}

// On a static page, each frame is looked up in the table that came with the explorer.
async function connect(packed) {
  const explorer = packed.parentElement;
  const bytes = Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { names, slots } = await new Response(stream).json();
  const controls = [...explorer.querySelectorAll(".control")];

  explorer.addEventListener("input", () => {
    const positions = controls.map((control, number) => {
      const input = control.querySelector("[type=range], :checked");
      if (input.type === "range") {
        control.querySelector(".shown").textContent = names[number][input.value];
        input.setAttribute("aria-valuetext", names[number][input.value]);
      }
      return Number(input.value);
    });
    const place = (strides) => strides.reduce((sum, stride, n) => sum + stride * positions[n], 0);
    paint(explorer, slots.map(({ strides, contents }) => contents[place(strides)]));
  });
  explorer.querySelector(".controls").disabled = false;
}

document.querySelectorAll(".explorer > script").forEach(connect);
