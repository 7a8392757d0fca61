// A slider over a list of stops, a field for an exact value, and play and step where asked for.

import { el, setText } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const THUMB_PATIENCE = 40; // ms after which the thumb moves without its chart

function nearestIndex(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

function makeTransport(control, stage, range, { move, step }) {
  const { name, pace } = control;
  const button = (action, label, click) =>
    el("button", { type: "button", class: `stage-${action}`, "aria-label": label, title: label, click });

  async function play() {
    let playing = true;
    const show = () => {
      toggle.className = playing ? "stage-pause" : "stage-play";
      toggle.ariaLabel = toggle.title = playing ? "Pause" : "Play";
    };
    stage.pause?.();
    stage.hold("playback");
    stage.player = name;
    stage.pause = () => {
      playing = false;
      stage.pause = stage.player = null;
      stage.release("playback");
      show();
    };
    show();
    let index = range.value === range.max ? 0 : range.valueAsNumber + 1;
    while (playing && index <= range.max) {
      await Promise.all([move(index), new Promise((resolve) => setTimeout(resolve, pace))]);
      index += 1;
    }
    if (playing) stage.pause();
  }

  const toggle = button("play", "Play", () => (stage.player === name ? stage.pause() : play()));
  const buttons = [button("back", "Step back", () => step(-1)), toggle, button("forward", "Step", () => step(1))];
  return el("span", { class: "stage-transport" }, ...buttons);
}

export function makeSlider(control, stage) {
  const { name } = control;
  let stops = [];
  let index = 0;
  let timer = null;
  let typing = false;

  const lookAhead = () =>
    stage.frames.lookAhead(name, () => {
      const distance = (stop) => Math.abs(stops.indexOf(stop) - range.value);
      return stops.toSorted((a, b) => distance(a) - distance(b));
    });

  function show(value) {
    clearTimeout(timer);
    timer = null;
    range.value = index;
    range.setAttribute("aria-valuetext", value);
    if (!typing) field.value = value;
  }

  function move(to, patience) {
    index = to;
    range.setAttribute("aria-valuetext", stops[to]);
    if (!patience) show(stops[to]);
    else timer ??= setTimeout(() => show(stops[index]), patience);
    return stage.send({ slider: name, value: stops[to] }).then(lookAhead);
  }

  function step(by, patience) {
    stage.pause?.();
    const to = Math.min(Math.max(index + by, 0), stops.length - 1);
    if (to !== index) move(to, patience);
  }

  // An arrow key moves the thumb together with the chart. Moved first, the thumb would be painted
  // alone, and the chart would have to wait for the display's next frame.
  function keydown(event) {
    const by = ARROWS[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by, THUMB_PATIENCE);
  }

  const range = el("input", {
    type: "range",
    name,
    id: `stage-${name}`,
    min: 0,
    input: () => {
      stage.pause?.();
      move(range.valueAsNumber);
    },
    keydown,
    focus: lookAhead,
    pointerenter: lookAhead,
  });
  const field = el("input", {
    type: "text",
    "data-exact": name,
    input: () => {
      typing = true;
    },
    blur: () => {
      typing = false;
    },
    change: () => {
      typing = false;
      stage.send({ change: { [name]: [field.value] } });
    },
  });
  const label = el("label", { for: range.id });
  const transport = control.pace ? [makeTransport(control, stage, range, { move, step })] : [];

  return {
    node: el("div", { class: "stage-slider" }, label, range, field, ...transport),
    update(now, query) {
      stops = now.stops;
      range.max = stops.length - 1;
      setText(label, now.label);
      field.ariaLabel = `${now.label}, exact value`;
      const [value] = query[name];
      index = nearestIndex(stops, value);
      show(value);
    },
  };
}
