/** The playground's controls: running code, the console, plots, uploads and help. */
import type { RunEvent } from "../../../frontend/embedding/api.ts";
import { appendText, download, element, plotImage } from "../dom.ts";
import { RemoteRivet } from "../remote.ts";
import { byId, onSubmit, setStatus, showPanel } from "./page.ts";
import { openScript } from "./script.ts";
import { Workspace } from "./workspace.ts";

const session = new RemoteRivet();
const workspace = new Workspace(session);
const output = byId("output");
const line = byId<HTMLInputElement>("line");
const entered: string[] = [];
let recalled = 0;

/** Work is done in turn, so that code typed early waits for the workspace to be back. */
let queue = Promise.resolve();
function enqueue(work: () => Promise<void>): void {
  queue = queue.then(work).catch((error: Error) => setStatus(error.message));
}

function showEvent(event: RunEvent): void {
  if (event.type === "plot") {
    const image = plotImage(event.svg);
    const button = element(
      "button",
      { type: "button", onclick: () => download("plot.svg", image.src) },
      "Download",
    );
    byId("plots").prepend(element("figure", {}, image, button));
    showPanel("plots");
  } else {
    appendText(output, event.type, event.text);
    requestAnimationFrame(() => output.scrollTo(0, output.scrollHeight));
  }
}

function setBusy(isBusy: boolean): void {
  byId<HTMLButtonElement>("stop").disabled = !isBusy;
  document.body.ariaBusy = String(isBusy);
}

function run(code: string, echo = code.replaceAll("\n", "\n+ ")): void {
  enqueue(async () => {
    appendText(output, "input", `> ${echo}\n`);
    setBusy(true);
    setStatus("Running…");
    await session.run(code, showEvent);
    setStatus("");
    // Saving waits its turn, because a restart has to restore the workspace first.
    enqueue(() => workspace.showAndSave().finally(() => setBusy(false)));
  });
}

const runAll = () => run(editor.state.doc.toString(), "# the script");

/** Runs the selection, or else the lines from the cursor's until the brackets close, and moves on. */
function runLine(): void {
  const { doc, selection } = editor.state;
  if (!selection.main.empty) {
    run(doc.sliceString(selection.main.from, selection.main.to));
    return;
  }
  const first = doc.lineAt(selection.main.head);
  let last = first;
  while (last.number < doc.lines && isUnfinished(doc.sliceString(first.from, last.to)))
    last = doc.line(last.number + 1);
  editor.dispatch({ selection: { anchor: Math.min(last.to + 1, doc.length) }, scrollIntoView: true });
  run(doc.sliceString(first.from, last.to));
}

function isUnfinished(code: string): boolean {
  const bare = code.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*/g, (text) =>
    text[0] === "#" ? "" : "0",
  );
  return (
    bare.split(/[([{]/).length > bare.split(/[)\]}]/).length || /([-+*/,&|~=>]|%[^%\n]*%)\s*$/.test(bare)
  );
}

session.onRestart = () => enqueue(() => workspace.restore());
enqueue(() => workspace.restore());
const editor = openScript(session, { "Mod-Enter": runLine, "Mod-Shift-Enter": runAll });

byId("run").addEventListener("click", runAll);
byId("run-line").addEventListener("click", runLine);
byId("stop").addEventListener("click", () => session.stop());

onSubmit("prompt", () => {
  recalled = entered.push(line.value);
  run(line.value);
  line.value = "";
});

line.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0), entered.length);
  line.value = entered[recalled] ?? "";
});

byId("upload").addEventListener("change", ({ target }) => {
  const files = [...((target as HTMLInputElement).files ?? [])];
  enqueue(async () => {
    for (const file of files)
      await session.call("writeFile", file.name, new Uint8Array(await file.arrayBuffer()));
    await workspace.showAndSave();
  });
});

onSubmit("help-form", () => {
  const page = byId("help-text");
  page.replaceChildren();
  const code = `utils::help(${JSON.stringify(byId<HTMLInputElement>("topic").value.trim())})`;
  enqueue(() =>
    session.run(code, (event) => event.type !== "plot" && appendText(page, event.type, event.text)),
  );
});
