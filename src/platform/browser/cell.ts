/** `<rivet-cell>`: a block of R code on any page that can be edited and run. All cells share one workspace. */
import { appendText, element, plotImage } from "./dom.ts";
import { createEditor } from "./editor.ts";
import { RemoteRivet } from "./remote.ts";

const STYLE = `
  :host { display: block; margin: 1em 0; border: 1px solid #ccd; border-radius: 6px; background: #fff; color: #223; }
  .cm-editor, pre { font: 14px/1.45 ui-monospace, monospace; }
  button { margin: 4px; padding: 4px 14px; font: inherit; }
  pre { margin: 0; padding: 8px; overflow-x: auto; background: #f6f7f9; }
  pre:empty { display: none; }
  .stderr { color: #a32; }
  img { display: block; max-width: 100%; }`;

let shared: RemoteRivet | undefined;

/** R loads when a reader first needs it, not with the page. */
function session(): RemoteRivet {
  shared ??= new RemoteRivet();
  return shared;
}

/** The code without the indentation that it has from its place in the page. */
function dedented(text: string): string {
  const code = text.replace(/^\s*\n/, "").trimEnd();
  const margin = Math.min(...(code.match(/^[ \t]*(?=\S)/gm) ?? [""]).map(({ length }) => length));
  return code.replace(new RegExp(`^[ \\t]{${margin}}`, "gm"), "");
}

class RivetCell extends HTMLElement {
  connectedCallback(): void {
    if (this.shadowRoot !== null) return;
    const parent = element("div");
    const output = element("pre", { ariaLive: "polite" });
    const button = element("button", { type: "button" }, "Run");
    this.attachShadow({ mode: "open" }).append(element("style", {}, STYLE), parent, button, output);
    const runOrStop = async () => {
      if (button.textContent === "Stop") return session().stop();
      button.textContent = "Stop";
      output.replaceChildren();
      await session().run(editor.state.doc.toString(), (event) =>
        event.type === "plot"
          ? output.append(plotImage(event.svg))
          : appendText(output, event.type, event.text),
      );
      button.textContent = "Run";
    };
    const editor = createEditor({
      parent,
      label: "R code",
      code: dedented(this.textContent ?? ""),
      session,
      keys: { "Mod-Enter": runOrStop },
    });
    button.addEventListener("click", runOrStop);
  }
}

customElements.define("rivet-cell", RivetCell);

for (const code of document.querySelectorAll("pre > code:is(.language-r, .lang-r, .r), pre.r > code")) {
  if (code.closest("rivet-cell") !== null) continue;
  const cell = document.createElement("rivet-cell");
  cell.textContent = code.textContent;
  code.parentElement?.replaceWith(cell);
}
