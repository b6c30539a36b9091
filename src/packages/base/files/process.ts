/** Environment variables, the machine, and shell commands. */
import { arg, builtin, characterOf } from "../../../builtin/index.ts";
import { decodeUndeclared, encodeText } from "../../../io/encodings.ts";
import { unlessRefused } from "../../../io/paths.ts";
import { compareText } from "../../../text/collation.ts";
import {
  characterVector,
  integer,
  logicalVector,
  namedList,
  namesAttribute,
  withAttribute,
} from "../../../values/index.ts";

export const getenv = builtin('Sys.getenv(x = NULL, unset = "", names = NA)', {
  help: "The values of environment variables.",
  args: { x: arg.nullable(arg.character), unset: arg.character, names: arg.logical },
  run({ x, unset, names }, call) {
    const { variables } = call.interpreter.host.system;
    const wanted = x?.data ?? [...variables.keys()].sort(compareText);
    const values = wanted.map((name) => variables.get(name ?? "NA") ?? unset.data[0] ?? null);
    const result = characterVector(
      values,
      (names.at(0) ?? wanted.length > 1) ? namesAttribute(wanted) : null,
    );
    return x === undefined ? withAttribute(result, "class", "Dlist") : result;
  },
});

export const setenv = builtin("Sys.setenv(...)", {
  help: "Set environment variables.",
  args: { dots: arg.dots },
  visibility: "invisible",
  run({ dots: { values, names } }, call) {
    if (names === null || names.includes("")) return call.fail("all arguments must be named");
    const texts = values.map((value) => characterOf(value, call));
    if (texts.some(({ length }) => length !== 1)) call.fail("wrong length for argument");
    for (const [index, name] of names.entries())
      call.interpreter.host.system.variables.set(name, texts[index].data[0] ?? "NA");
    return logicalVector(names.map(() => true));
  },
});

export const unsetenv = builtin("Sys.unsetenv(x)", {
  help: "Remove environment variables.",
  args: { x: arg.character },
  run({ x }, call) {
    for (const name of x.data) call.interpreter.host.system.variables.delete(name ?? "NA");
    return logicalVector(x.data.map(() => true));
  },
});

export const getpid = builtin("Sys.getpid()", {
  help: "The number of this process.",
  args: {},
  run: (_, call) => integer(call.interpreter.host.system.processId),
});

export const info = builtin("Sys.info()", {
  help: "Describe the machine and the user.",
  args: {},
  run(_, call) {
    const { user, ...machine } = call.interpreter.host.system.describe();
    const fields = { ...machine, login: user, user, effective_user: user };
    return characterVector(Object.values(fields), namesAttribute(Object.keys(fields)));
  },
});

const TIMED_OUT = 124;

export const runCommand = builtin(".runCommand(command, input, timeout, capture)", {
  help: "Run a shell command, and give its status and, if they are to be captured, the lines it wrote.",
  args: { command: arg.string, input: arg.nullable(arg.character), timeout: arg.number, capture: arg.flag },
  run({ command, input, timeout, capture }, call) {
    const { terminal, system } = call.interpreter.host;
    terminal.flush();
    const given = input ? encodeText(input.data.map((line) => `${line ?? "NA"}\n`).join("")) : null;
    const { status, output, errors, timedOut } = unlessRefused(
      () => system.run(command, given, timeout),
      (reason) => call.fail(`cannot run the command: ${reason}`),
    );
    const text = decodeUndeclared(output);
    // As in GNU R, a command's output bypasses `sink`.
    if (!capture) terminal.write(text);
    terminal.writeError(decodeUndeclared(errors));
    if (timedOut) call.warn(`command '${command}' timed out after ${timeout}s`);
    const lines = capture && text !== "" ? text.replace(/\n$/, "").split("\n") : [];
    return namedList({ status: integer(timedOut ? TIMED_OUT : status), lines: characterVector(lines) });
  },
});
