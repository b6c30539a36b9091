/** What the hypothesis tests share. Simulations run tests thousands of times. */
import { arg, builtin, type Invocation, reader, type Thunk } from "../../../builtin/index.ts";
import { studentT } from "../../../numeric/distributions/beta-family.ts";
import { probabilityAt } from "../../../numeric/distributions/distribution.ts";
import { inverseNormalIntegral, normalIntegral } from "../../../numeric/special/normal-integral.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import { hasMissing } from "../../../ops/missingness.ts";
import {
  Attributes,
  allocate,
  box,
  type DoubleVector,
  isNumeric,
  isObject,
  listVector,
  namedList,
  namesAttribute,
  type Result,
  unbox,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export type Alternative = "two.sided" | "less" | "greater";

export const ALTERNATIVES = 'alternative = c("two.sided", "less", "greater")';
export const readAlternative = arg.choice("two.sided", "less", "greater");

/** NaN for anything but one number. */
export function singleNumber(value: Value): number {
  return isNumeric(value) && value.length === 1 ? Number(value.at(0) ?? NaN) : NaN;
}

export const INVALID_LEVEL = "'conf.level' must be a single number between 0 and 1";

export const readLevel = reader((value, _name, call) => {
  const level = typeof value === "number" ? value : singleNumber(box(value));
  return level >= 0 && level <= 1 ? level : call.fail(INVALID_LEVEL);
});

/** The value of an argument that has no default, and whose code names the data. */
export function required(argument: Thunk, name: string, call: Invocation): Value {
  return argument.isAbsent ? call.fail(`argument "${name}" is missing, with no default`) : argument.force();
}

/** R's `is.numeric`. */
export function holdsNumbers(x: Value, call: Invocation): boolean {
  if (isObject(x)) return unbox(call.invoke("is.numeric", [x])) === true;
  return x.type === "double" || x.type === "integer";
}

export function withoutMissing(x: Value, call: Invocation): Value {
  if (isNumeric(x) && !isObject(x) && !hasMissing(x, false)) return x;
  return call.invoke("[", [x, call.invoke("!", [call.invoke("is.na", [x])])]);
}

/** How the data were written in the call. */
export function dataName(x: Value, y: Value | undefined, call: Invocation): string {
  const textOf = (code: Value) =>
    code.type === "symbol" ? code.name : arg.string.read(call.invoke("deparse1", [code]), "x", call);
  return y === undefined ? textOf(x) : `${textOf(x)} and ${textOf(y)}`;
}

export function labelled(label: string, value: number | null, type: "double" | "integer" = "double"): Value {
  const vector = allocate(type, 1, Attributes.with(null, "names", label));
  vector.put(0, value);
  return vector;
}

export function testResult(components: Record<string, Result | undefined>): Value {
  return withAttribute(namedList(components), "class", "htest");
}

/** `probability` gives the chance of a statistic as far out in a tail as the observed one. */
export function pValue(alternative: Alternative, probability: (tail: Tail) => number): number {
  if (alternative !== "two.sided") return probability(alternative === "less" ? Tail.LOWER : Tail.UPPER);
  return Math.min(1, 2 * Math.min(probability(Tail.LOWER), probability(Tail.UPPER)));
}

export function normalPValue(alternative: Alternative, z: number): number {
  return Number.isNaN(z) ? z : pValue(alternative, (tail) => normalIntegral(z, tail));
}

export function tPValue(alternative: Alternative, t: number, df: number): number {
  if (Number.isNaN(t) || Number.isNaN(df)) return t + df;
  if (alternative === "two.sided") return 2 * probabilityAt(studentT, -Math.abs(t), Tail.LOWER, df, 0, 0);
  return probabilityAt(studentT, alternative === "less" ? t : -t, Tail.LOWER, df, 0, 0);
}

export function normalQuantile(p: number): number {
  return p > 0 && p < 1 ? inverseNormalIntegral(p, Tail.LOWER) : (p - 0.5) * Infinity;
}

/**
 * `limit` gives the lower end (side -1) or the upper (1) that leaves a given probability outside. An open end
 * is `least` or `greatest`.
 */
export function confidenceInterval(
  alternative: Alternative,
  level: number,
  limit: (side: -1 | 1, outside: number) => number | null,
  least: number | null = -Infinity,
  greatest: number | null = Infinity,
): DoubleVector {
  const outside = alternative === "two.sided" ? (1 - level) / 2 : 1 - level;
  const interval = allocate("double", 2, Attributes.with(null, "conf.level", level));
  interval.put(0, alternative === "less" ? least : limit(-1, outside));
  interval.put(1, alternative === "greater" ? greatest : limit(1, outside));
  return interval;
}

/** The same, for the tests that are written in R. */
export const parts = [
  builtin(".htest(...)", {
    help: "The result of a hypothesis test, from its named components.",
    args: { dots: arg.dots },
    run: ({ dots: { values, names } }) =>
      listVector(values, Attributes.with(namesAttribute(names), "class", "htest")),
  }),
  builtin(".dataName(x, y)", {
    help: "Describe a test's data by the code of one or two arguments.",
    args: { x: arg.any, y: arg.optional(arg.any) },
    run: ({ x, y }, call) => dataName(x, y, call),
  }),
  builtin(".pValue(alternative, lower, upper)", {
    help: "A p-value from the two tails. A one-sided test evaluates only its own.",
    args: { alternative: readAlternative, lower: arg.lazy, upper: arg.lazy },
    run: ({ alternative, lower, upper }, call) =>
      pValue(alternative, (tail) => asDoubles((tail.lower ? lower : upper).force(), call)[0]),
  }),
  builtin(".tPValue(alternative, t, df)", {
    help: "The p-value of a t statistic.",
    args: { alternative: readAlternative, t: arg.double, df: arg.double },
    run: ({ alternative, t, df }) => tPValue(alternative, t.data[0], df.data[0]),
  }),
  builtin(".confidenceInterval(alternative, level, lower, upper, range = c(-Inf, Inf))", {
    help: "An interval from functions that give the limit which leaves a probability outside.",
    args: {
      alternative: readAlternative,
      level: readLevel,
      lower: arg.function,
      upper: arg.function,
      range: arg.double,
    },
    run({ alternative, level, lower, upper, range }, call) {
      const limit = (side: number, outside: number) =>
        coerce(call.invoke(side < 0 ? lower : upper, [outside]), "double", call).at(0);
      return confidenceInterval(alternative, level, limit, range.at(0), range.at(1));
    },
  }),
];
