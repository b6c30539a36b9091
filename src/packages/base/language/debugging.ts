/** Looking into running and failed code: `traceback`, `browser` and `debug`. */
import { arg, builtin, type Invocation, stateKey } from "../../../builtin/index.ts";
import { catchTransfer } from "../../../runtime/conditions.ts";
import { codeOf } from "../../../runtime/function-code.ts";
import type { Interpreter } from "../../../runtime/interpreter.ts";
import { Abort, FunctionReturn } from "../../../runtime/jumps.ts";
import type { Step } from "../../../runtime/tree/scope.ts";
import { deparse, deparseLines } from "../../../syntax/deparse.ts";
import { isIncomplete, parse } from "../../../syntax/parse.ts";
import { locate } from "../../../syntax/syntax-error.ts";
import {
  characterVector,
  type Definition,
  type Environment,
  isCallTo,
  listVector,
  NULL,
  type Result,
  type RFunction,
  type Value,
} from "../../../values/index.ts";

const BROWSER_HELP = `n or Enter  run the next statement
c or f      continue
where       show the calls
Q           quit to the top level
Anything else is evaluated in the function.
`;

const DEBUGGER = stateKey(() => ({ depth: 0, bodies: new WeakMap<Definition, Step>() }));

const linesOf = (calls: readonly Invocation[]) =>
  calls.map(({ call }) => characterVector(deparseLines(call ?? NULL)));

export const lastCalls = builtin(".lastCalls(skip = NULL)", {
  help: "The calls at the last error, or the current ones but for the innermost few, as text.",
  args: { skip: arg.nullable(arg.count) },
  run({ skip }, { interpreter }) {
    const calls = skip === undefined ? interpreter.reporter.lastStack : interpreter.activeCalls().slice(skip);
    const lines = linesOf(calls).map((text, index) => {
      const position = calls[index].expression?.position;
      if (!position || position.source.name.startsWith("<")) return text;
      const place = ` at ${position.source.name}#${locate(position.source, position.start).line}`;
      return characterVector(text.toArray().with(-1, text.at(text.length - 1) + place));
    });
    return lines.length === 0 ? NULL : listVector(lines);
  },
});

/** Null at the end of input. In a script, as with Rscript, the commands are the lines that follow. */
function readCommand(prompt: string, call: Invocation): string | null {
  const { terminal } = call.interpreter.host;
  if (terminal.interactive) return terminal.readLine(prompt);
  const line = call.invoke("readLines", [call.invoke("stdin", []), 1]);
  return line.type === "character" && line.length > 0 ? line.at(0) : null;
}

/** An error is reported, and the browser goes on. */
function evaluateTyped(text: string, frame: Environment, call: Invocation): void {
  const { interpreter } = call;
  try {
    catchTransfer(
      interpreter,
      () => false,
      () => {
        interpreter.handlers = null;
        for (const code of parse({ name: "<text>", text })) {
          const value = call.evaluate(code, frame);
          if (interpreter.visible) call.invoke("print", [value]);
        }
        return NULL;
      },
    );
  } catch (thrown) {
    if (!(thrown instanceof Abort)) throw thrown;
  }
  interpreter.reporter.flushWarnings();
}

/** Takes commands until one resumes the code. Returns whether to stop again at the next statement. */
function converse(frame: Environment, isStepping: boolean, call: Invocation): boolean {
  const state = call.state(DEBUGGER);
  const prompt = `Browse[${++state.depth}]> `;
  try {
    for (let text = readCommand(prompt, call); text !== null; text = readCommand(prompt, call)) {
      const word = text.trim();
      if (word === "Q") throw new Abort();
      if (["n", "s", "c", "cont", "f", ""].includes(word)) return word ? "ns".includes(word) : isStepping;
      if (word === "help") call.write(BROWSER_HELP);
      else if (word === "where") writeCalls(call.interpreter);
      else {
        while (isIncomplete(text))
          text += `\n${readCommand("+ ", call) ?? call.fail("unexpected end of input")}`;
        evaluateTyped(text, frame, call);
      }
    }
    return false;
  } finally {
    state.depth--;
  }
}

function writeCalls(interpreter: Interpreter): void {
  for (const [index, { call }] of interpreter.activeCalls().entries())
    interpreter.output.write(`where ${index + 1}: ${deparse(call ?? NULL)}\n`);
  interpreter.output.write("\n");
}

/** Runs the statements, stopping before each until told to continue. */
function stepThrough(
  statements: readonly Value[],
  frame: Environment,
  isWanted: boolean,
  call: Invocation,
): Result {
  let [isStepping, result] = [isWanted, NULL as Result];
  for (const statement of statements) {
    if (isStepping) call.write(`debug: ${deparseLines(statement).join("\n")}\n`);
    isStepping &&= converse(frame, true, call);
    result = call.interpreter.evaluate(statement, frame);
  }
  return result;
}

/** The statements that run after `stop`, if only braces and the branches of `if` enclose it. */
function statementsAfter(stop: Value | null, code: Value): Value[] | undefined {
  if (code === stop) return [];
  if (isCallTo(code, "if"))
    return code.args
      .slice(1)
      .map((branch) => statementsAfter(stop, branch))
      .find(Boolean);
  if (!isCallTo(code, "{")) return undefined;
  for (const [index, statement] of code.args.entries()) {
    const inner = statementsAfter(stop, statement);
    if (inner) return [...inner, ...code.args.slice(index + 1)];
  }
  return undefined;
}

export const browser = builtin('browser(text = "", condition = NULL, expr = TRUE, skipCalls = 0L)', {
  help: "Pause a function, to look at its variables and step through it.",
  args: { text: arg.ignored, condition: arg.ignored, expr: arg.flag, skipCalls: arg.ignored },
  run({ expr }, call) {
    if (!expr) return;
    const frame = call.environment;
    const running = call.interpreter.callIn(frame);
    call.write(`Called from: ${running?.call ? deparse(running.call) : "top level "}\n`);
    const rest = running?.callee?.type === "closure" && statementsAfter(call.expression, running.callee.body);
    while (converse(frame, false, call)) {
      if (rest) throw new FunctionReturn(frame, stepThrough(rest, frame, true, call));
      call.write("Rivet cannot step from here, as in a loop; c continues to the next browser().\n");
    }
  },
});

function definitionOf(fun: RFunction, call: Invocation): Definition {
  return fun.type === "closure"
    ? fun.definition
    : call.fail(`${fun.name} is built in, and has no R code to debug`);
}

function stopDebugging(definition: Definition, call: Invocation): void {
  const { bodies } = call.state(DEBUGGER);
  const code = codeOf(definition, call.interpreter);
  code.body = bodies.get(definition) ?? code.body;
  code.isDebugged = false;
  bodies.delete(definition);
}

/** Swapping the function's body costs other functions nothing. */
function startDebugging(definition: Definition, isOnce: boolean, call: Invocation): void {
  stopDebugging(definition, call);
  const code = codeOf(definition, call.interpreter);
  const { body } = definition;
  call.state(DEBUGGER).bodies.set(definition, code.body);
  // Compiling would replace the body.
  code.heat.cancel();
  code.isDebugged = true;
  code.body = (frame) => {
    if (isOnce) stopDebugging(definition, call);
    const written = deparse(call.interpreter.stack.call ?? NULL);
    call.write(`debugging in: ${written}\n`);
    try {
      if (!isCallTo(body, "{")) return stepThrough([body], frame, true, call);
      call.write(`debug: ${deparseLines(body).join("\n")}\n`);
      return stepThrough(body.args, frame, converse(frame, true, call), call);
    } finally {
      call.write(`exiting from: ${written}\n`);
    }
  };
}

export const debuggers = ["debug", "debugonce"].map((name) =>
  builtin(`${name}(fun, text = "", condition = NULL, signature = NULL)`, {
    help: `Step through a function ${name === "debug" ? "each" : "the next"} time that it is called.`,
    args: { fun: arg.function, text: arg.ignored, condition: arg.ignored, signature: arg.unsupported },
    run: ({ fun }, call) => startDebugging(definitionOf(fun, call), name === "debugonce", call),
  }),
);

export const undebug = builtin("undebug(fun, signature = NULL)", {
  help: "Stop stepping through a function.",
  args: { fun: arg.function, signature: arg.unsupported },
  run({ fun }, call) {
    const definition = definitionOf(fun, call);
    if (!call.state(DEBUGGER).bodies.has(definition)) call.warn("argument is not being debugged");
    stopDebugging(definition, call);
  },
});

export const isDebugged = builtin("isdebugged(fun, signature = NULL)", {
  help: "Whether debug() has been called on a function.",
  args: { fun: arg.function, signature: arg.unsupported },
  run: ({ fun }, call) => fun.type === "closure" && call.state(DEBUGGER).bodies.has(fun.definition),
});
