// Save: a chart as a picture, the view as one HTML file, and the code as a script or a notebook.

import { openDialog } from "./dialog.js";
import { el, setText } from "./dom.js";
import { asPng, asSvg } from "./picture.js";
import { post } from "./requests.js";

const PICTURES = { PNG: asPng, SVG: asSvg };
const CODE = { "script.py": "Script", "notebook.ipynb": "Notebook" };
const YOURS = "Each file holds some of your data. Pass it on only to those who may see that.";
const UNVEILED = "The file leaves out the tour, so it shows what is hidden now.";
const BROKEN = "The server stopped answering. Check that Argmin Lab is still running, then try again.";
const CREDIT = /\b(?:Data|Photograph): .*/;
const KEPT = 60_000; // ms for the browser to take a file

const remark = (text = "") => el("p", { class: "stage-note" }, text);
const row = (label, ...rest) => el("div", { class: "stage-row" }, label, ...rest);

function keep(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
  return `Saved as ${name}.`;
}

function fileName({ config }, words, suffix) {
  const plain = words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[config.lesson, ...plain].join("-").slice(0, 60)}.${suffix}`;
}

const ask = ({ config }, route, body, signal) => post(`${config.api}/${route}`, JSON.stringify(body), signal);

// A part of the dialog. Its buttons do one thing at a time, and its status says what came of that.
function makeSection(heading) {
  const status = el("p", { role: "status" });
  const node = el("section", {}, el("h3", {}, heading));
  let working = false;
  async function attempt(work) {
    if (working) return;
    working = true;
    status.className = "";
    try {
      setText(status, await work());
    } catch (error) {
      status.className = "stage-complaint";
      setText(status, error instanceof TypeError ? BROKEN : error.message);
    }
    working = false;
  }
  return {
    status,
    attempt,
    button: (text, work, label = text) =>
      el("button", { type: "button", "aria-label": label, click: () => attempt(work) }, text),
    holding(...content) {
      node.append(...content, status);
      return node;
    },
  };
}

// The stage credits its data once, and explains a ghost in its bar. A chart alone must do both itself.
function alone(panel, { columns, pin }) {
  const credits = columns.flat().flatMap(({ note }) => note.match(CREDIT) ?? []);
  const credit = CREDIT.test(panel.note) ? [] : credits.slice(0, 1);
  const key = panel.handles.length || panel.points || panel.brush ? "" : panel.hint; // if it is no instruction
  const ghost = pin?.caption.includes("in gray:") ? pin.caption : "";
  const column = columns.find((panels) => panels.includes(panel));
  const share = panel.height / column.reduce((sum, { height }) => sum + (height ?? 0), 0);
  return { ...panel, notes: [key, [panel.note, ...credit].join(" "), ghost], share };
}

function charts(stage) {
  const { button, holding } = makeSection("A chart, for a slide");
  const { frame } = stage;
  const rows = frame.columns
    .flat()
    .filter((panel) => panel.kind === "chart" && !panel.veiled && panel.title)
    .map((panel) => {
      const buttons = Object.entries(PICTURES).map(([kind, draw]) => {
        const name = fileName(stage, panel.title, kind.toLowerCase());
        const work = async () => keep(await draw(stage, alone(panel, frame)), name);
        return button(kind, work, `${panel.title}, as ${kind}`);
      });
      return row(el("span", {}, panel.title), ...buttons);
    });
  return holding(...(rows.length ? rows : [remark("No chart is on show.")]));
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function view(stage, order, signal) {
  const { button, holding, status } = makeSection("This view, as one HTML file");
  const { controls, strip, query } = stage.frame;
  const sliders = controls.filter(({ kind, locked }) => kind === "slider" && !locked);
  const main = sliders.find(({ pace }) => pace) ?? sliders[0];
  const options = [...new Set(main ? [main, ...sliders] : [])].map(({ name, label, stops }) =>
    el("option", { value: name }, `${label} (${stops.length} stops)`),
  );
  const choice = el("select", {}, ...options);
  const bar = el("progress", { hidden: "", "aria-label": "Pictures computed" });

  async function make() {
    bar.removeAttribute("value");
    bar.hidden = false;
    setText(status, "Making the file. Close this dialog to cancel.");
    try {
      for await (const line of linesOf(await ask(stage, "offline", { order, slider: choice.value }, signal))) {
        if (line.trouble) throw new Error(line.trouble);
        if (line.file) {
          const file = new Blob([line.file], { type: "text/html" });
          return `${keep(file, fileName(stage, query.view[0], "html"))} ${line.remark}`;
        }
        Object.assign(bar, { max: line.of, value: line.done });
      }
      throw new Error(BROKEN);
    } finally {
      bar.hidden = true;
    }
  }

  return holding(
    row(main ? el("label", {}, "Slider", choice) : el("span", {}, "A still picture"), button("HTML", make)),
    remark(`It opens in a browser, with no network and no Python.${main ? " Only this slider moves." : ""}`),
    ...(strip.veil.length ? [remark(UNVEILED)] : []),
    bar,
  );
}

function code(stage, { lesson, query, version }, signal) {
  const { attempt, button, holding } = makeSection("The code");
  const get = (route) => ask(stage, `download/${lesson}${route}`, { ...query, version: [version] }, signal);
  const offer = (name, label, saved) => button(label, async () => keep(await (await get(`/${name}`)).blob(), saved));
  const [buttons, needs] = [row(el("span", {}, "Prints these numbers")), el("div")];
  attempt(async () => {
    const { beside } = await (await get("")).json();
    buttons.append(...Object.entries(CODE).map(([name, label]) => offer(name, label, `${lesson}-${name}`)));
    const words = `The data is too long to write out. Both need ${beside} beside them.`;
    if (beside) needs.append(row(el("span", {}, words), offer(beside, "Data", beside)));
    return "";
  });
  return holding(buttons, needs);
}

async function use(stage) {
  stage.pause?.();
  await stage.frames.running;
  const [order, closing] = [stage.frames.order({}), new AbortController()];
  const warning = order.query.data?.[0] === "upload" ? [el("p", { class: "stage-notices" }, YOURS)] : [];
  const sections = [charts, view, code].map((section) => section(stage, order, closing.signal));
  const dialog = openDialog(stage, "Save", ...warning, ...sections);
  dialog.classList.add("stage-save");
  dialog.addEventListener("close", () => closing.abort());
}

export const save = {
  label: "Save",
  help: "Save a chart as a picture, this view as a file that works offline, or the code",
  icon: "M12 4v11M7 10l5 5 5-5M4 16v4h16v-4",
  use,
};
