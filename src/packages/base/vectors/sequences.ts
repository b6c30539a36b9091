/** Regular sequences. */
import { arg, builtin, generic, type Invocation, reader } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import {
  allocateDoubles,
  box,
  doubleVector,
  isAtomic,
  isNumeric,
  lengthOf,
  MAX_INTEGER,
  rangeVector,
  ScalarInteger,
  type Value,
} from "../../../values/index.ts";

function firstNumber(value: Value, call: Invocation): number {
  if (isNumeric(value) && value.length > 0) return Number(value.at(0) ?? Number.NaN);
  return isAtomic(value) && value.length > 0 ? coerce(value, "double", call).data[0] : Number.NaN;
}

const lengthOut = (message: string) =>
  reader((result, name, call) => {
    if (result instanceof ScalarInteger && result.value >= 0) return result.value;
    const value = box(result);
    if (lengthOf(value) !== 1) call.warn(`first element used of '${name}' argument`);
    const length = firstNumber(value, call);
    return length >= 0 && Number.isFinite(length) ? length : call.fail(message);
  });

export const seqLen = builtin("seq_len(length.out)", {
  help: "The integers from 1 to a length.",
  args: { "length.out": lengthOut("argument must be coercible to non-negative integer") },
  run: (args) => rangeVector(1, Math.trunc(args["length.out"])),
});

export const seqAlong = builtin("seq_along(along.with)", {
  help: "The positions of a vector's elements.",
  args: { "along.with": arg.any },
  run: (args, call) => rangeVector(1, dispatchedLength(args["along.with"], call)),
});

/** A number, and whether it may give an integer sequence. */
interface Term {
  readonly value: number;
  readonly whole: boolean;
}

const ONE: Term = { value: 1, whole: false };

function colon(from: number, to: number): Value {
  return rangeVector(from, Math.floor(Math.abs(to - from) + 1e-10) + 1, from <= to ? 1 : -1);
}

/** `length` numbers, `by` apart, of which the one at position `anchor` is `start`. */
function progression(length: number, start: number, by: number, anchor = 0): Float64Array {
  const data = allocateDoubles(length);
  for (let index = 0; index < length; index++) data[index] = start + (index - anchor) * by;
  return data;
}

function numbers(data: Float64Array, whole: boolean, call: Invocation): Value {
  const fits = whole && !(Math.abs(data[0]) > MAX_INTEGER || Math.abs(data[data.length - 1]) > MAX_INTEGER);
  return fits ? coerce(doubleVector(data), "integer", call) : doubleVector(data);
}

function stepping(from: Term, to: Term, by: Term, call: Invocation): Value {
  const span = to.value - from.value;
  const steps = span / by.value;
  const single = () => numbers(Float64Array.of(from.value), from.whole, call);
  if (span === 0 && (by.value === 0 || to.value === 0)) return single();
  if (!Number.isFinite(steps)) call.fail("invalid '(to - from)/by'");
  if (steps < 0) call.fail("wrong sign in 'by' argument");
  if (steps > MAX_INTEGER) call.fail("'by' argument is much too small");
  if (Math.abs(span) / Math.max(Math.abs(to.value), Math.abs(from.value)) < 100 * Number.EPSILON)
    return single();
  const last = Math.floor(steps + 1e-10);
  const data = progression(last + 1, from.value, by.value);
  // The allowance for rounding error must not carry the last element past `to`.
  data[last] = (by.value > 0 ? Math.min : Math.max)(data[last], to.value);
  return numbers(data, from.whole && by.whole && to.whole, call);
}

function spanning(from: Term, to: Term, length: Term, call: Invocation): Value {
  const last = length.value - 1;
  const by = last > 0 ? (to.value - from.value) / last : 0;
  const data = progression(length.value, from.value, by);
  if (last > 0) data[last] = to.value;
  return numbers(data, from.whole && to.whole && length.whole && Number.isInteger(by), call);
}

function ofLength(
  from: Term | undefined,
  to: Term | undefined,
  by: Term | undefined,
  length: Term,
  call: Invocation,
) {
  const count = length.value;
  if (count === 0 || !(from || to || by)) return rangeVector(1, count);
  if (from && to) return by ? call.fail("too many arguments") : spanning(from, to, length, call);
  const anchor = to ?? from ?? ONE;
  const data = progression(count, anchor.value, by?.value ?? 1, to ? count - 1 : 0);
  return numbers(data, anchor.whole && (by ?? length).whole, call);
}

interface SequenceArguments {
  readonly from: Value | undefined;
  readonly to: Value | undefined;
  readonly by: Value | undefined;
  readonly "length.out": Value | undefined;
  readonly "along.with": Value | undefined;
}

/** With `byValue`, as in `seq.int`, whole doubles count as integers when a length is given. */
function sequence(args: SequenceArguments, byValue: boolean, call: Invocation): Value {
  const { "length.out": wanted, "along.with": along } = args;
  const counted = wanted !== undefined || along !== undefined;
  if (args.from && !(args.to || args.by || counted) && !(isNumeric(args.from) && args.from.length === 1)) {
    return rangeVector(1, dispatchedLength(args.from, call));
  }
  const term = (name: "from" | "to" | "by"): Term | undefined => {
    const given = args[name];
    if (given === undefined) return undefined;
    if (lengthOf(given) !== 1) call.fail(`'${name}' must be of length 1`);
    const value = firstNumber(given, call);
    if (name !== "by" && !Number.isFinite(value)) call.fail(`'${name}' must be a finite number`);
    const typed = given.type === "integer" || given.type === "logical";
    return { value, whole: byValue && counted ? Number.isInteger(value) : typed };
  };
  const [from, to, by] = [term("from"), term("to"), term("by")];
  if (counted) {
    const count = along
      ? dispatchedLength(along, call)
      : sequenceLength.read(wanted ?? 0, "length.out", call);
    return ofLength(
      from,
      to,
      by,
      { value: Math.ceil(count), whole: byValue || wanted?.type !== "double" },
      call,
    );
  }
  if (by) return stepping(from ?? ONE, to ?? ONE, by, call);
  return to ? colon((from ?? ONE).value, to.value) : colon(1, (from ?? ONE).value);
}

const sequenceLength = lengthOut("'length.out' must be a non-negative number");

const sequenceReaders = {
  from: arg.optional(arg.any),
  to: arg.optional(arg.any),
  by: arg.optional(arg.any),
  "length.out": arg.nullable(arg.any),
  "along.with": arg.optional(arg.any),
};

export const seq = generic("seq(...)", "A regular sequence.");

export const seqDefault = builtin(
  `seq.default(from = 1, to = 1, by = ((to - from)/(length.out - 1)), length.out = NULL,
    along.with = NULL, ...)`,
  {
    help: "A regular sequence of numbers.",
    args: { ...sequenceReaders, dots: arg.lazyDots },
    run(args, call) {
      const extra = args.dots.names?.[0] ?? "";
      if (args.dots.args.length > 0) call.warn(`extra argument ‘${extra}’ will be disregarded`);
      return sequence(args, false, call);
    },
  },
);

export const seqInt = builtin("seq.int(from, to, by, length.out, along.with, ...)", {
  help: "A regular sequence, of integers where possible.",
  args: { ...sequenceReaders, dots: arg.ignored },
  run(args, call) {
    const method = args.from && call.interpreter.methods.forObject("seq", null, args.from, call.caller);
    return method ? call.redirect(method) : sequence(args, true, call);
  },
});
