/** An R editor with highlighting, and completion from the live session. */
import { autocompletion, type CompletionSource, closeBrackets } from "@codemirror/autocomplete";
import { bracketMatching, StreamLanguage } from "@codemirror/language";
import { r } from "@codemirror/legacy-modes/mode/r";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import type { RemoteRivet } from "./remote.ts";

export interface EditorOptions {
  readonly parent: HTMLElement;
  readonly label: string;
  readonly code: string;
  readonly session: () => RemoteRivet;
  /** Actions by CodeMirror's key names, such as "Mod-Enter". */
  readonly keys: Readonly<Record<string, () => void>>;
  readonly extensions?: readonly Extension[];
}

function completionsFrom(session: () => RemoteRivet): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const before = state.sliceDoc(Math.max(0, pos - 2000), pos);
    if (!explicit && !/([\p{L}.][\p{L}\p{N}._]{2,}|[$@]\w*|::\w*)$/u.test(before)) return null;
    const { typed, options } = await session().call("complete", before);
    return { from: pos - typed, options: options.map((label) => ({ label })) };
  };
}

export function createEditor({
  parent,
  label,
  code,
  session,
  keys,
  extensions = [],
}: EditorOptions): EditorView {
  const bindings = Object.entries(keys).map(([key, action]) => ({
    key,
    run() {
      action();
      return true;
    },
  }));
  return new EditorView({
    parent,
    doc: code,
    extensions: [
      Prec.high(keymap.of(bindings)),
      minimalSetup,
      StreamLanguage.define(r),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completionsFrom(session)], selectOnOpen: false }),
      EditorView.contentAttributes.of({ "aria-label": label }),
      ...extensions,
    ],
  });
}

export function setCode(editor: EditorView, code: string): void {
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: code },
    selection: { anchor: 0 },
  });
}
