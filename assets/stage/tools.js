// The rail beside the stage. A tool is { label, help, icon, use(stage) }, with its icon as an SVG path.

import { el } from "./dom.js";
import { lecture } from "./lecture.js";
import { pin } from "./pin.js";
import { present } from "./present.js";
import { save } from "./save.js";
import { share } from "./share.js";

const TOOLS = [present, share, pin, save, lecture];
const SVG = "http://www.w3.org/2000/svg";

function icon(d) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  path.setAttribute("d", d);
  svg.append(path);
  return svg;
}

export function makeTools(stage) {
  const button = (tool) => {
    const click = async () => {
      await stage.frames.running;
      if (stage.frame) tool.use(stage);
    };
    return el(
      "button",
      { type: "button", title: tool.help, "data-tool": tool.label, click },
      icon(tool.icon),
      tool.label,
    );
  };
  return el("div", { class: "stage-tools", role: "group", "aria-label": "Tools" }, ...TOOLS.map(button));
}
