/** The script in the editor: keeping it, sharing it, and opening others without losing it. */
import { EditorView, lineNumbers } from "@codemirror/view";
import { element } from "../dom.ts";
import { createEditor, type EditorOptions, setCode } from "../editor.ts";
import type { RemoteRivet } from "../remote.ts";
import { byId, setStatus } from "./page.ts";
import { recallText, rememberText } from "./storage.ts";

/** Written by the build: the scripts in `examples/`, and the files in `examples/data/`. */
declare const EXAMPLES: { readonly scripts: readonly string[]; readonly data: readonly string[] };

const WELCOME = `# Ctrl+Enter runs a line or the selection; Ctrl+Shift+Enter runs everything.
fit <- lm(mpg ~ wt, data = mtcars)
summary(fit)

plot(mpg ~ wt, data = mtcars, pch = 19, main = "Heavier cars use more fuel")
abline(fit, col = "firebrick", lwd = 2)
`;

const LINK_PREFIX = "#code=";

/** Shows other code. The user's own is set aside once, so that a second example does not replace it. */
function openOther(editor: EditorView, code: string): void {
  if (recallText("set-aside") === null) rememberText("set-aside", editor.state.doc.toString());
  byId("restore").hidden = false;
  setCode(editor, code);
}

function openLink(editor: EditorView): void {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  const code = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
  history.replaceState(null, "", location.pathname);
  openOther(editor, code);
  setStatus("This code came from a link. Read it before you run it.");
}

async function share(editor: EditorView): Promise<void> {
  const link = `${location.origin}${location.pathname}${LINK_PREFIX}${encodeURIComponent(editor.state.doc.toString())}`;
  byId("status").replaceChildren(element("a", { href: link }, "A link to this code"));
  await navigator.clipboard?.writeText(link).then(
    () => byId("status").append(" is on the clipboard."),
    () => {},
  );
}

function offerExamples(editor: EditorView, session: RemoteRivet): void {
  const menu = byId<HTMLSelectElement>("examples");
  menu.append(
    ...EXAMPLES.scripts.map((name) => element("option", { value: name }, name.replace(/\.R$/, ""))),
  );
  menu.addEventListener("change", async () => {
    const code = await (await fetch(`examples/${menu.value}`)).text();
    for (const name of EXAMPLES.data.filter((each) => code.includes(each))) {
      await session.call(
        "writeFile",
        `data/${name}`,
        new Uint8Array(await (await fetch(`examples/data/${name}`)).arrayBuffer()),
      );
    }
    openOther(editor, code);
    menu.value = "";
  });
}

export function openScript(session: RemoteRivet, keys: EditorOptions["keys"]): EditorView {
  const keeping = EditorView.updateListener.of(
    ({ docChanged, state }) => docChanged && rememberText("script", state.doc.toString()),
  );
  const code = recallText("script") ?? WELCOME;
  const editor = createEditor({
    parent: byId("editor"),
    label: "Script",
    code,
    session: () => session,
    keys,
    extensions: [lineNumbers(), keeping],
  });
  byId("restore").hidden = recallText("set-aside") === null;
  byId("restore").addEventListener("click", () => {
    setCode(editor, recallText("set-aside") ?? "");
    rememberText("set-aside", null);
    byId("restore").hidden = true;
  });
  byId("share").addEventListener("click", () => share(editor));
  addEventListener("hashchange", () => openLink(editor));
  offerExamples(editor, session);
  openLink(editor);
  return editor;
}
