// The stage in a saved HTML file. Its frames come from the file, and only one slider moves.

import { el, setText } from "./dom.js";
import { Frames } from "./frames.js";
import { Stage } from "./stage.js";

// The text that Python compressed into an element of the page.
function unpack(id) {
  const letters = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

class SavedFrames extends Frames {
  constructor(config, stage, reel) {
    super(config, stage);
    Object.assign(this, { reel, value: reel.opening });
  }

  async fetchFrame({ value }) {
    const { frames, control } = this.reel;
    this.value = value ?? this.value;
    return { ...frames[this.value], controls: control ? [control] : [] };
  }

  lookAhead() {}
}

class SavedStage extends Stage {
  // A stage does nothing until it is in the page.
  constructor(config, reel) {
    super(el("div"), config);
    this.frames = new SavedFrames(config, this, reel);
    this.settings = el("p", { class: "stage-settings" });
    this.places.controls.container.after(this.settings);
    this.root.querySelector('[data-tool="Present"]').title = "Fill the screen, or leave that mode";
  }

  // The file's address holds no settings.
  get linked() {
    return {};
  }

  writeLink() {}

  // A clicker steps the slider.
  turn(way) {
    this.root.querySelector(`.stage-transport .stage-${way}`)?.click();
  }

  async draw(frame, action) {
    setText(this.settings, frame.settings);
    await super.draw(frame, action);
    for (const field of this.root.querySelectorAll('textarea, [type="text"]')) field.readOnly = true;
    for (const handles of this.root.querySelectorAll(".stage-handles")) handles.inert = true;
  }
}

export async function open(config) {
  const [plotly, reel] = await Promise.all([
    unpack("plotly"),
    unpack("reel"),
    document.fonts.load('1em "Source Sans"'),
  ]);
  document.head.append(el("script", {}, plotly));
  const stage = new SavedStage(config, JSON.parse(reel));
  document.querySelector("main").append(stage.root);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.refresh());
  stage.refresh();
}
