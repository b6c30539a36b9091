/** Reading and writing lines of text. */
import { arg, builtin } from "../../../builtin/index.ts";
import { type Target, targetArgument, withConnection, writeText } from "../../../io/connections/access.ts";
import { characterVector } from "../../../values/index.ts";

const target = arg.optional<Target>(targetArgument);

export const writeLines = builtin('writeLines(text, con = stdout(), sep = "\\n", useBytes = FALSE)', {
  help: "Write each string, followed by a separator.",
  args: { text: arg.any, con: target, sep: arg.string, useBytes: arg.ignored },
  run({ text, con, sep }, call) {
    if (text.type !== "character") return call.fail("can only write character objects");
    if (con === undefined) return call.write(text.data.map((line) => (line ?? "NA") + sep).join(""));
    return withConnection(con, { mode: "w", blame: 'file(con, "w")' }, call, (connection) => {
      for (const line of text.data) connection.write((line ?? "NA") + sep);
    });
  },
});

export const readLines = builtin(
  'readLines(con = stdin(), n = -1L, ok = TRUE, warn = TRUE, encoding = "unknown", skipNul = FALSE)',
  {
    help: "Read lines of text.",
    args: {
      con: target,
      n: arg.number,
      ok: arg.flag,
      warn: arg.flag,
      encoding: arg.string,
      skipNul: arg.flag,
    },
    run: ({ con = "", n, ok, warn, encoding, skipNul }, call) =>
      withConnection(con, { mode: "r", encoding, blame: 'file(con, "r")' }, call, (connection) => {
        const reader = connection.reader();
        const lines = reader.readLines(n < 0 ? Infinity : n);
        if (lines.length > 0 && reader.wasIncomplete) {
          if (!connection.isBlocking) reader.pushedBack.push(lines.pop() ?? "");
          else if (warn) call.warn(`incomplete final line found on '${connection.description}'`);
        }
        if (!ok && lines.length < n) call.fail("too few lines read in readLines");
        const withoutNul = (line: string, index: number) => {
          if (!line.includes("\0")) return line;
          if (warn && !skipNul) call.warn(`line ${index + 1} appears to contain an embedded nul`);
          return skipNul ? line.replaceAll("\0", "") : line.slice(0, line.indexOf("\0"));
        };
        return characterVector(lines.map(withoutNul));
      }),
  },
);

export const readline = builtin('readline(prompt = "")', {
  help: "Ask the user for a line. In a script the answer is empty, as in GNU R.",
  args: { prompt: arg.character },
  run({ prompt }, call) {
    const { terminal } = call.interpreter.host;
    const text = prompt.data[0] ?? "";
    if (terminal.interactive) return terminal.readLine(text)?.trim() ?? "";
    call.write(`${text}\n`);
    return "";
  },
});

/** `cat` calls this by name, so that printing to the console loads none of the code for files. */
export const writeTextTo = builtin(".writeText(text, file, append)", {
  help: "Write one string to a file or connection.",
  args: { text: arg.string, file: targetArgument, append: arg.flag },
  run: ({ text, file, append }, call) => writeText(file, text, call, append),
});
