/** What running a document's chunks needs from the interpreter. */
import { arg, builtin, type Invocation, stateKey } from "../../builtin/index.ts";
import { DEVICES, type Device } from "../../graphics/devices.ts";
import { parseEach, type Statement } from "../../syntax/parse.ts";
import { locate, RSyntaxError } from "../../syntax/syntax-error.ts";
import { integerVector, listVector, namedList, type Source } from "../../values/index.ts";

/** A syntax error is the document's, so it names no call. */
function statementsIn(source: Source, call: Invocation): Statement[] {
  try {
    return [...parseEach(source)];
  } catch (error) {
    if (error instanceof RSyntaxError) call.interpreter.topLevel.fail(error.message);
    throw error;
  }
}

export const parseChunk = builtin(".parseChunk(lines, file, first_line)", {
  help: "Parse a chunk so that errors name the document's own lines, and give each statement's lines.",
  args: { lines: arg.character, file: arg.string, first_line: arg.count },
  run({ lines, file, first_line: firstLine }, call) {
    const text = `${"\n".repeat(firstLine - 1)}${lines.toArray().join("\n")}\n`;
    const source = { name: file, text };
    const statements = statementsIn(source, call);
    const linesOf = (edge: "start" | "end") =>
      integerVector(statements.map(({ position }) => locate(source, position[edge]).line - firstLine + 1));
    const code = listVector(statements.map(({ expression }) => expression));
    return namedList({ code, firstLine: linesOf("start"), lastLine: linesOf("end") });
  },
});

export const markRunning = builtin(".markRunning(code)", {
  help: "Make this the statement that an error is blamed on.",
  args: { code: arg.any },
  run({ code }, call) {
    call.interpreter.reporter.statement = code.type === "language" ? code.position : null;
  },
});

const SEEN = stateKey(() => new WeakMap<Device, { page: number; shapes: number }>());

export const changedPages = builtin(".changedPages(device)", {
  help: "The numbers of the pages that were started or drawn on since this was last asked.",
  args: { device: arg.count },
  run({ device: number }, call) {
    const device = call.state(DEVICES).open.get(number);
    if (!device?.page) return integerVector([]);
    const before = call.state(SEEN).get(device) ?? { page: 0, shapes: 0 };
    const now = { page: device.pageCount, shapes: device.page.shapes.length };
    call.state(SEEN).set(device, now);
    const started = Array.from({ length: now.page - before.page }, (_, index) => before.page + index + 1);
    return integerVector(started.length === 0 && now.shapes !== before.shapes ? [now.page] : started);
  },
});
