/** What `scan` and `read.table` share: their arguments that describe the text, and getting at it. */
import { arg, type Invocation, reader } from "../../builtin/index.ts";
import { box, type CharacterVector } from "../../values/index.ts";
import { type Target, withConnection } from "../connections/access.ts";
import type { Connection } from "../connections/connection.ts";
import { TextReader } from "../connections/text-reader.ts";
import { InvalidText } from "../encodings.ts";

/** One character or none, where NULL is none. */
export const characterArgument = reader((result, name, call) => {
  const value = box(result);
  const text = value.type === "NULL" ? "" : value.type === "character" ? (value.data[0] ?? "") : undefined;
  return text !== undefined && text.length <= 1
    ? text
    : call.fail(`invalid '${name}' value: must be one byte`);
});

export const quotesArgument = reader((result, _name, call) => {
  const value = box(result);
  return value.type === "character"
    ? (value.data[0] ?? "")
    : value.type === "NULL"
      ? ""
      : call.fail("invalid quote symbol set");
});

export const missingArgument = reader((result, name, call) =>
  arg.character.read(result, name, call).data.map((code) => code ?? "NA"),
);

export const inputArguments = {
  text: arg.optional(arg.character),
  fileEncoding: arg.string,
  encoding: arg.string,
  allowEscapes: arg.flag,
  skipNul: arg.flag,
};

export interface Input {
  /** Prompts a person at the console who has typed these lines, unless they are enough. */
  readonly prompt?: (lines: readonly string[]) => boolean;
  readonly file: Target | undefined;
  readonly text: CharacterVector | undefined;
  readonly fileEncoding: string;
  readonly encoding: string;
  readonly allowEscapes: boolean;
  readonly skipNul: boolean;
}

function prepared(input: TextReader, { allowEscapes, skipNul }: Input, call: Invocation): TextReader {
  if (!allowEscapes && !skipNul) {
    if (input.offset > 0 || !input.text.includes("\0")) return input;
    call.fail('the input has embedded nuls. If it is text, use fileEncoding = "UTF-16LE" or skipNul = TRUE');
  }
  const rest = input.text.slice(input.offset).replaceAll("\0", "");
  const unescaped = (_: string, code: string) => {
    if (/^(?:\d|x.)/.test(code))
      return String.fromCharCode(
        code[0] === "x" ? Number.parseInt(code.slice(1), 16) : Number.parseInt(code, 8),
      );
    return "\x07\b\f\n\r\t\v"["abfnrtv".indexOf(code)] ?? (`"'`.includes(code) ? `\\${code}` : code);
  };
  return Object.assign(input, {
    offset: 0,
    text: allowEscapes ? rest.replace(/\\([0-7]{1,3}|x[\da-fA-F]{1,2}|.)/g, unescaped) : rest,
  });
}

/** `read` gets the whole text, and leaves the offset after what it used. `inspect` sees a connection first. */
export function withText<Outcome>(
  input: Input,
  mode: string,
  call: Invocation,
  read: (text: TextReader) => Outcome,
  inspect?: (connection: Connection) => void,
): Outcome {
  const { file, text, fileEncoding, encoding } = input;
  if (file === undefined && text !== undefined) {
    return read(prepared(TextReader.of(text.data.map((line) => `${line ?? "NA"}\n`).join("")), input, call));
  }
  try {
    const access = { mode, encoding: fileEncoding || encoding, blame: `file(file, "${mode}")` };
    return withConnection(file ?? "", access, call, (connection) => {
      inspect?.(connection);
      const isConsole = connection.className === "terminal";
      const isTyped = isConsole && call.interpreter.host.terminal.interactive;
      const gathered = prepared(
        connection.reader().gather(isConsole, isTyped ? input.prompt : undefined),
        input,
        call,
      );
      const outcome = read(gathered);
      // The lines of a script that were not data are code.
      const { script } = call.interpreter;
      if (isConsole && script !== null) script.offset -= gathered.text.length - gathered.offset;
      if (isConsole) gathered.offset = gathered.text.length;
      return outcome;
    });
  } catch (error) {
    throw error instanceof InvalidText
      ? new InvalidText(error.line, error.origin, error.encoding, "fileEncoding")
      : error;
  }
}
