/** Looking values up, and finding repeats. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { distinctValues } from "../../../ops/hashing.ts";
import { identical } from "../../../ops/identical.ts";
import { consecutive, gather } from "../../../ops/indexing/gather.ts";
import { clearFlags, complement } from "../../../ops/indexing/subscripts.ts";
import { matchValues } from "../../../ops/matching.ts";
import {
  type AnyVector,
  Attributes,
  allocate,
  allocateIntegers,
  attributeOf,
  characterVector,
  inherits,
  integer,
  integerVector,
  isFactor,
  isVector,
  lengthOf,
  logicalVector,
  NA_INTEGER,
  NULL,
  unbox,
  type Value,
} from "../../../values/index.ts";

function isEmptySet(incomparables: Value): boolean {
  return lengthOf(incomparables) === 0 || unbox(incomparables) === false;
}

export const match = builtin("match(x, table, nomatch = NA_integer_, incomparables = NULL)", {
  help: "The first position of each element in a table.",
  args: { x: arg.any, table: arg.any, nomatch: arg.integer, incomparables: arg.any },
  run({ x, table, nomatch, incomparables }, call) {
    const found = matchValues(x, table, call);
    const barred = isEmptySet(incomparables) ? null : matchValues(x, incomparables, call);
    const absent = nomatch.data[0] ?? NA_INTEGER;
    for (let index = 0; index < found.length; index++) {
      found[index] = found[index] < 0 || (barred !== null && barred[index] >= 0) ? absent : found[index] + 1;
    }
    return integerVector(found);
  },
});

export const isIn = builtin("%in%(x, table)", {
  help: "Whether each element is in a table.",
  args: { x: arg.any, table: arg.any },
  run({ x, table }, call) {
    const found = matchValues(x, table, call);
    for (let index = 0; index < found.length; index++) found[index] = ~found[index] >>> 31;
    return logicalVector(found);
  },
});

interface RepeatArguments {
  readonly x: Value;
  readonly incomparables: Value;
  readonly fromLast: boolean;
}

function vectorFor(name: string, x: Value, call: Invocation): AnyVector {
  if (x === NULL) return allocate("logical", 0);
  return isVector(x) ? x : call.fail(`${name}() applies only to vectors`);
}

/** The positions, in order, of the elements that repeat no earlier one (or with `fromLast`, no later one). */
function originals(
  name: string,
  { x, incomparables, fromLast }: RepeatArguments,
  call: Invocation,
): Int32Array {
  const vector = vectorFor(name, x, call);
  const { length } = vector;
  const { firsts } = distinctValues(fromLast ? gather(vector, consecutive(length).reverse()) : vector);
  const found = fromLast ? firsts.map((position) => length - 1 - position).reverse() : firsts;
  if (isEmptySet(incomparables)) return found;
  const barred = matchValues(x, incomparables, call);
  return complement(
    complement(found, length).filter((position) => barred[position] < 0),
    length,
  );
}

/** One for each element that is a repeat, and zero otherwise. */
function repeatFlags(name: string, args: RepeatArguments, call: Invocation): Int32Array {
  const kept = originals(name, args, call);
  const flags = allocateIntegers(lengthOf(args.x)).fill(1);
  clearFlags(flags, kept);
  return flags;
}

/** The attributes without which the elements would change their meaning. */
function meaningOf(x: Value): Attributes | null {
  if (!isFactor(x)) {
    const temporal = ["Date", "POSIXct", "difftime"].some((name) => inherits(x, name));
    return temporal ? (x.attributes?.only("class", "tzone", "units") ?? null) : null;
  }
  const classes = characterVector(inherits(x, "ordered") ? ["ordered", "factor"] : ["factor"]);
  return Attributes.from([
    ["levels", attributeOf(x, "levels")],
    ["class", classes],
  ]);
}

const repeatReaders = { x: arg.any, incomparables: arg.any, fromLast: arg.flag, dots: arg.ignored };

export const repeats = [
  generic("unique(x, incomparables = FALSE, ...)", "Remove repeated elements or rows."),
  generic("duplicated(x, incomparables = FALSE, ...)", "Which elements or rows are repeats."),
  generic("anyDuplicated(x, incomparables = FALSE, ...)", "The position of the first repeat, or zero."),
  builtin("unique.default(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ...)", {
    help: "A vector without its repeats.",
    args: { ...repeatReaders, nmax: arg.ignored },
    run(args, call) {
      const kept = originals("unique", args, call);
      if (!isVector(args.x)) return args.x;
      const result = gather(args.x, kept);
      if (args.x.attributes !== null) result.attributes = meaningOf(args.x);
      return result;
    },
  }),
  builtin("duplicated.default(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ...)", {
    help: "Which elements of a vector are repeats.",
    args: { ...repeatReaders, nmax: arg.ignored },
    run: (args, call) => logicalVector(repeatFlags("duplicated", args, call)),
  }),
  builtin("anyDuplicated.default(x, incomparables = FALSE, fromLast = FALSE, ...)", {
    help: "The position of a vector's first repeat, or zero.",
    args: repeatReaders,
    run(args, call) {
      const flags = repeatFlags("anyDuplicated", args, call);
      return integer(1 + (args.fromLast ? flags.lastIndexOf(1) : flags.indexOf(1)));
    },
  }),
];

export const isIdentical = builtin(
  `identical(x, y, num.eq = TRUE, single.NA = TRUE, attrib.as.set = TRUE, ignore.bytecode = TRUE,
    ignore.environment = FALSE, ignore.srcref = TRUE, extptr.as.ref = FALSE)`,
  {
    help: "Whether two objects are exactly the same.",
    args: {
      x: arg.any,
      y: arg.any,
      "num.eq": arg.flag,
      "single.NA": arg.flag,
      "attrib.as.set": arg.flag,
      "ignore.bytecode": arg.ignored,
      "ignore.environment": arg.flag,
      "ignore.srcref": arg.ignored,
      "extptr.as.ref": arg.ignored,
    },
    run: (args) =>
      identical(args.x, args.y, {
        signedZeros: !args["num.eq"],
        nanBits: !args["single.NA"],
        orderedAttributes: !args["attrib.as.set"],
        ignoreEnvironment: args["ignore.environment"],
      }),
  },
);
