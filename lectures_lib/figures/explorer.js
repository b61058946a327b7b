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

// The position of each control. A slider shows and announces the name of its stop.
function read(explorer, names) {
  return [...explorer.querySelectorAll(".control")].map((control, number) => {
    const input = control.querySelector("[type=range], :checked");
    if (input.type === "range") {
      control.querySelector(".shown").textContent = names[number][input.value];
      input.setAttribute("aria-valuetext", names[number][input.value]);
    }
    return Number(input.value);
  });
}

// Jupyter would take the keys that move a control, and fold the section or change cell with them.
function keepKeys(key) {
  if (/^(Arrow|Page|Home|End)/.test(key.key) && key.target.matches(".explorer input")) {
    key.stopPropagation();
  }
}

// In Jupyter, the kernel sends each frame, and then those that are one step away.
function render({ model, el }) {
  addEventListener("keydown", keepKeys, true);
  const id = model.get("explorer_id");
  el.classList.add("explorer", "live", "tex2jax_ignore", "mathjax_ignore");
  // Two views of one explorer must not share their ids, or their groups of radio buttons.
  el.innerHTML = `${model.get("controls").replaceAll(id, Math.random())}<div class="screen"></div>
    <style>.asleep-${id} { display: none; }</style>`;
  const screen = el.querySelector(".screen");
  const ready = () => model.get("nearby")[model.get("positions")];

  function repaint() {
    const frame = ready() ?? model.get("frame");
    if (frame.length) paint(screen, frame);
    el.classList.remove("waiting");
  }
  function redraw() {
    screen.innerHTML = model.get("html");
    repaint();
  }
  function move() {
    const positions = model.get("positions");
    el.querySelectorAll(".control").forEach((control, number) => {
      const inputs = control.querySelectorAll("input");
      if (inputs[0].type === "range") inputs[0].value = positions[number];
      else inputs[positions[number]].checked = true;
    });
    read(el, model.get("names"));
    if (ready()) repaint();
    else el.classList.add("waiting");
  }

  el.addEventListener("input", () => {
    model.set("positions", read(el, model.get("names")));
    model.save_changes();
  });
  model.on("change:positions", move);
  model.on("change:html", redraw);
  model.on("change:frame", repaint);
  model.on("change:nearby", repaint);
  // The kernel has restarted. Other widgets get this class unasked, but anywidget's do not.
  model.on("comm_live_update", () => el.classList.add("jupyter-widgets-disconnected"));
  redraw();
  move();
  el.querySelector(".controls").disabled = false;
}

// On a static page, each frame is looked up in the table that came with the explorer.
async function connect(packed) {
  const explorer = packed.parentElement;
  const bytes = Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { names, slots } = await new Response(stream).json();

  explorer.addEventListener("input", () => {
    const positions = read(explorer, names);
    const place = (strides) => strides.reduce((sum, stride, n) => sum + stride * positions[n], 0);
    paint(explorer, slots.map(({ strides, contents }) => contents[place(strides)]));
  });
  explorer.querySelector(".controls").disabled = false;
}

document.querySelectorAll(".explorer > script").forEach(connect);
