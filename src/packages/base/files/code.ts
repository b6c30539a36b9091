/** Between code and text: `parse`, `deparse` and `dput`. */
import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { targetArgument, writeText } from "../../../io/connections/access.ts";
import { readSource } from "../../../io/source-code.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { type DeparseOptions, deparseLines, SIMPLE_DEPARSE } from "../../../syntax/deparse.ts";
import { quoteName } from "../../../syntax/names.ts";
import { parse as parseAll, parseEach } from "../../../syntax/parse.ts";
import {
  box,
  type CharacterVector,
  characterVector,
  listOfType,
  NULL,
  type Source,
  type Value,
} from "../../../values/index.ts";

function sourceOf(lines: CharacterVector): Source {
  return { name: "<text>", text: lines.data.map((line) => line ?? "NA").join("\n") };
}

export const parse = builtin(
  'parse(file = "", n = NULL, text = NULL, prompt = "?", keep.source = getOption("keep.source"), srcfile = NULL, encoding = "unknown")',
  {
    help: "Turn a file or text into unevaluated code.",
    args: {
      file: targetArgument,
      n: arg.nullable(arg.double),
      text: arg.nullable(arg.character),
      prompt: arg.ignored,
      "keep.source": arg.optional(arg.flag),
      srcfile: arg.ignored,
      encoding: arg.string,
    },
    run({ file, n, text, encoding, "keep.source": keepsText }, call) {
      const source = { ...(text ? sourceOf(text) : readSource(file, encoding, call)), keepsText };
      const limit = n?.at(0) ?? -1;
      const expressions: Value[] = [];
      for (const { expression } of limit === 0 ? [] : parseEach(source))
        if (expressions.push(expression) === limit) break;
      return listOfType("expression", expressions);
    },
  },
);

export const str2lang = builtin("str2lang(s)", {
  help: "Turn a string into one call, name or constant.",
  args: { s: arg.any },
  run({ s }, call) {
    if (s.type !== "character" || s.length !== 1) return call.fail("argument must be a character string");
    const expressions = parseAll(sourceOf(s));
    return expressions.length === 1
      ? expressions[0]
      : call.fail(`parsing result not of length one, but ${expressions.length}`);
  },
});

export const str2expression = builtin("str2expression(text)", {
  help: "Turn lines of text into an expression vector.",
  args: { text: arg.any },
  run: ({ text }, call) =>
    text.type === "character"
      ? listOfType("expression", parseAll(sourceOf(text)))
      : call.fail("argument must be character"),
});

const EVERYTHING = ["keepInteger", "keepNA", "niceNames", "showAttributes", "quoteExpressions", "useSource"];
const CONTROL_GROUPS = new Map([
  ["all", [...EVERYTHING, "digits17"]],
  ["exact", [...EVERYTHING.filter((word) => word !== "useSource"), "hexNumeric"]],
]);
const CONTROL_WORDS = [
  ...CONTROL_GROUPS.keys(),
  ...EVERYTHING,
  "digits17",
  "hexNumeric",
  "S_compatible",
  "warnIncomplete",
  "delayPromises",
];

const controlWords = reader((result, _name, call): DeparseOptions => {
  const control = box(result);
  const given =
    control === NULL
      ? []
      : control.type === "character"
        ? control.data
        : call.fail("invalid 'control' argument");
  const words = given.flatMap((start) => {
    const word =
      CONTROL_WORDS.find((each) => each.startsWith(start ?? "NA")) ??
      call.fail(`deparse option ‘${start}’ is not recognized`);
    return CONTROL_GROUPS.get(word) ?? [word];
  });
  return { ...SIMPLE_DEPARSE, ...Object.fromEntries(words.map((word) => [word, true])) };
});

const CONTROL = 'control = c("keepNA", "keepInteger", "niceNames", "showAttributes")';
const control = arg.optional(controlWords);
const layout = { backtick: arg.optional(arg.flag), control, nlines: arg.wholeNumber };

interface Layout {
  readonly "width.cutoff": number;
  readonly backtick?: boolean;
  readonly control?: DeparseOptions;
  readonly nlines?: number;
}

function linesOf(
  value: Value,
  { "width.cutoff": cutoff, backtick, control, nlines = -1 }: Layout,
  call: Invocation,
): string[] {
  if (value.type === "symbol" && !backtick && control === undefined) return [value.name];
  const isValid = cutoff >= 20 && cutoff <= 500;
  if (!isValid) call.warn("invalid 'cutoff' value for 'deparse', using default");
  return deparseLines(value, {
    ...control,
    ...(backtick === undefined ? {} : { backtick }),
    cutoff: isValid ? cutoff : 60,
    maxLines: nlines > 0 ? nlines : Infinity,
    scipen: asDoubles(call.option("scipen"), call)[0] || 0,
  });
}

export const deparse = builtin(
  `deparse(expr, width.cutoff = 60L, backtick = mode(expr) %in% c("call", "expression", "(", "function"), ${CONTROL}, nlines = -1L)`,
  {
    help: "Turn a value into lines of code.",
    args: { expr: arg.any, "width.cutoff": arg.wholeNumber, ...layout },
    run: (args, call) => characterVector(linesOf(args.expr, args, call)),
  },
);

export const deparse1 = builtin(
  `deparse1(expr, collapse = " ", width.cutoff = 500L, backtick, ${CONTROL}, nlines = -1L)`,
  {
    help: "Turn a value into one string of code.",
    args: { expr: arg.any, collapse: arg.string, "width.cutoff": arg.wholeNumber, ...layout },
    run: (args, call) => linesOf(args.expr, args, call).join(args.collapse),
  },
);

const DPUT_CUTOFF = 60;

export const dput = builtin(`dput(x, file = "", ${CONTROL})`, {
  help: "Write the code that makes a value.",
  args: { x: arg.any, file: targetArgument, control },
  visibility: "invisible",
  run({ x, file, control }, call) {
    writeText(
      file,
      `${linesOf(x, { "width.cutoff": DPUT_CUTOFF, backtick: true, control }, call).join("\n")}\n`,
      call,
    );
    return x;
  },
});

export const dump = builtin(
  'dump(list, file = "dumpdata.R", append = FALSE, control = "all", envir = parent.frame(), evaluate = TRUE)',
  {
    help: "Write the code that makes some variables.",
    args: {
      list: arg.character,
      file: targetArgument,
      append: arg.flag,
      control: controlWords,
      envir: arg.environment,
      evaluate: arg.unsupported,
    },
    visibility: "invisible",
    run({ list, file, append, control, envir }, call) {
      const names = list.data.filter(
        (name): name is string => name !== null && envir.holderOf(name) !== undefined,
      );
      for (const name of list.data) if (!names.includes(name ?? "")) call.warn(`object '${name}' not found`);
      const layout = { "width.cutoff": DPUT_CUTOFF, backtick: true, control };
      const assignments = names.map((name) =>
        [`${quoteName(name)} <-`, ...linesOf(envir.find(name) ?? NULL, layout, call), ""].join("\n"),
      );
      if (names.length > 0) writeText(file, assignments.join(""), call, append);
      return characterVector(names);
    },
  },
);
