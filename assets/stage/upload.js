// The file field, and a box to paste into. It sends the bytes as they are; Python reads them.

const made = new WeakSet();

export default async function ({ parentElement, data, setTriggerValue }) {
  if (made.has(parentElement)) return;
  made.add(parentElement);
  const load = (name) => import(`${location.origin}${data.api}/stage/${name}.js`);
  const [{ el, setText }, { handOnFocus, inheritFocus }, { post }] = await Promise.all(
    ["dom", "focus", "requests"].map(load),
  );
  const [complaint, progress] = [el("p", { class: "complaint", role: "alert" }), el("progress", { hidden: "" })];

  async function troubleSending(files) {
    const isTable = ({ name }) => data.tables.some((suffix) => name.toLowerCase().endsWith(suffix));
    const [most, refusal] = data.limits[data.medium === "text" && files.some(isTable) ? "table" : data.medium];
    if (files.reduce((sum, file) => sum + file.size, 0) > most) return refusal;
    const manifest = JSON.stringify({ medium: data.medium, files: files.map(({ name, size }) => [name, size]) });
    return post(`${data.api}/upload`, new Blob([manifest, "\n", ...files])).then(
      () => "",
      ({ message }) => message,
    );
  }

  async function send(files) {
    if (!files.length) return;
    progress.hidden = false;
    const trouble = await troubleSending(files);
    progress.hidden = true;
    setText(complaint, trouble);
    handOnFocus(parentElement);
    if (!trouble) setTriggerValue("sent", Date.now());
  }

  const change = () => {
    send([...chooser.files]);
    chooser.value = ""; // so that the same file can be chosen again, once mended
  };
  const chooser = el("input", { type: "file", change, "aria-label": data.invitation });
  chooser.multiple = data.medium === "text";
  const zone = el("label", { class: "upload-zone" }, el("b", {}, data.invitation), data.kinds, chooser, progress);

  const words = data.medium === "table" ? "Or paste cells from a spreadsheet" : "Or paste a text";
  const box = el("textarea", { placeholder: words, "aria-label": words, spellcheck: "false", wrap: "off" });
  const click = () => send([new File([box.value], `pasted ${data.medium}`)]);
  const paste = el("div", { class: "upload-paste" }, box, el("button", { type: "button", click }, "Use this"));
  parentElement.append(el("div", { class: "upload" }, zone, ...(data.medium === "photo" ? [] : [paste])), complaint);
  inheritFocus(chooser);
}
