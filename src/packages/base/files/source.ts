/** Running the code in a file. */
import { arg, builtin, type Invocation, unsupportedArgument } from "../../../builtin/index.ts";
import { type Target, targetArgument } from "../../../io/connections/access.ts";
import { directoryName, expandPath } from "../../../io/paths.ts";
import { readSource } from "../../../io/source-code.ts";
import { autoprint } from "../../../printing/autoprint.ts";
import { deparseLines, SIMPLE_DEPARSE } from "../../../syntax/deparse.ts";
import { parseEach } from "../../../syntax/parse.ts";
import {
  box,
  type Environment,
  isList,
  NULL,
  namedList,
  type Position,
  unbox,
  type Value,
} from "../../../values/index.ts";

interface Step {
  readonly expression: Value;
  /** Present if the step is echoed as it was typed. */
  readonly position?: Position;
}

interface Echo {
  readonly "prompt.echo": string;
  readonly "continue.echo": string;
  readonly "max.deparse.length": number;
  readonly "width.cutoff": number;
  readonly spaced?: boolean;
}

/** The lines from the end of the previous step's, so that comments show, and how many come before the code. */
function typedLines({ source: { text }, start, end }: Position, previous?: Position): [string[], number] {
  const lineEnd = (offset: number) => (text.indexOf("\n", offset) + 1 || text.length + 1) - 1;
  const from = previous ? lineEnd(previous.end) + 1 : 0;
  if (from > start) return [[], 0];
  const comments = text.slice(from, start).replace(/^\s*\n/, "");
  return [(comments + text.slice(start, lineEnd(end))).split("\n"), comments.split("\n").length - 1];
}

function echoStep(
  { expression, position }: Step,
  previous: Step | undefined,
  echo: Echo,
  call: Invocation,
): void {
  const options = { ...SIMPLE_DEPARSE, showAttributes: true, backtick: true, cutoff: echo["width.cutoff"] };
  const [lines, comments] = position
    ? typedLines(position, previous?.position)
    : [deparseLines(expression, options), 0];
  if (lines.length === 0) return;
  const text = lines
    .map((line, index) => echo[index <= comments ? "prompt.echo" : "continue.echo"] + line)
    .join("\n");
  const limit = echo["max.deparse.length"];
  call.write(
    `${echo.spaced ? "\n" : ""}${text.length > limit ? `${text.slice(0, limit)} .... [TRUNCATED] ` : text}\n`,
  );
}

/** Runs `action` in the directory of `file`. */
function besideFile<Outcome>(file: Target | undefined, call: Invocation, action: () => Outcome): Outcome {
  const { host } = call.interpreter;
  if (typeof file !== "string" || host.files.status(expandPath(file, host)) === null) return action();
  const original = host.files.workingDirectory();
  host.files.changeDirectory(directoryName(expandPath(file, host)));
  try {
    return action();
  } finally {
    host.files.changeDirectory(original);
  }
}

function environmentFor(local: Value, call: Invocation): Environment {
  if (local.type === "environment") return local;
  if (typeof unbox(local) !== "boolean") call.fail("'local' must be TRUE, FALSE or an environment");
  return unbox(local) ? call.environment : call.interpreter.global;
}

export const source = builtin(
  `source(file, local = FALSE, echo = FALSE, print.eval = echo, exprs, spaced = use_file, verbose = FALSE,
    prompt.echo = getOption("prompt"), max.deparse.length = 150, width.cutoff = 60L, deparseCtrl = "showAttributes",
    chdir = FALSE, catch.aborts = FALSE, encoding = "unknown", continue.echo = getOption("continue"),
    skip.echo = 0, keep.source = getOption("keep.source"))`,
  {
    help: "Run the code in a file, URL or connection.",
    args: {
      file: arg.optional(targetArgument),
      local: arg.any,
      echo: arg.flag,
      "print.eval": arg.optional(arg.flag),
      exprs: arg.optional(arg.any),
      spaced: arg.optional(arg.flag),
      verbose: arg.flag,
      "prompt.echo": arg.string,
      "max.deparse.length": arg.number,
      "width.cutoff": arg.wholeNumber,
      deparseCtrl: arg.unsupported,
      chdir: arg.flag,
      "catch.aborts": arg.unsupported,
      encoding: arg.string,
      "continue.echo": arg.string,
      "skip.echo": arg.unsupported,
      "keep.source": arg.flag,
    },
    visibility: "invisible",
    run(args, call) {
      const { file, exprs, echo, "keep.source": keepsText, spaced = file !== undefined } = args;
      if (args.verbose) call.fail(unsupportedArgument("verbose"));
      const environment = environmentFor(args.local, call);
      let steps: Step[];
      if (file !== undefined) {
        const statements = [...parseEach({ ...readSource(file, args.encoding, call), keepsText })];
        steps = keepsText ? statements : statements.map(({ expression }) => ({ expression }));
      } else if (exprs !== undefined)
        steps = (isList(exprs) ? exprs.data : [exprs]).map((expression) => ({ expression }));
      else return call.fail('argument "file" is missing, with no default');
      const runStep = (_: Value, step: Step, index: number): Value => {
        if (echo) echoStep(step, steps[index - 1], { ...args, spaced }, call);
        call.interpreter.visible = true;
        const value = box(call.onStack(environment, (frame) => call.evaluate(step.expression, frame)));
        const { visible } = call.interpreter;
        if (visible && (args["print.eval"] ?? echo)) autoprint(value, call);
        return namedList({ value, visible });
      };
      return besideFile(args.chdir ? file : undefined, call, () => steps.reduce<Value>(runStep, NULL));
    },
  },
);
