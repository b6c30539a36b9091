/** The d, p and q functions of a family. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { applyNumeric, numericOperand } from "../../../builtin/numeric-functions.ts";
import {
  type Distribution,
  densityAt,
  probabilityAt,
  quantileAt,
} from "../../../numeric/distributions/distribution.ts";
import { LoopKernel } from "../../../numeric/kernel.ts";
import { isNearlyWhole } from "../../../numeric/special/elementary.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { doublesOf } from "../../../ops/coerce.ts";
import { allocate, box, ENGINE_KEEPS_NA, type Result } from "../../../values/index.ts";
import {
  type Arguments,
  areNumbers,
  chooseForm,
  type Family,
  parameterReaders,
  parametersOf,
  UNUSED,
} from "./family.ts";

const NOT_NUMERIC = "Non-numeric argument to mathematical function";

type At<Scale> = (
  distribution: Distribution,
  x: number,
  scale: Scale,
  a: number,
  b: number,
  c: number,
) => number;

function recyclingLoop<Scale>(
  at: At<Scale>,
  distribution: Distribution,
  scale: Scale,
  result: Float64Array,
  columns: Float64Array[],
): void {
  const [points, first, second, third] = columns;
  for (let index = 0, i = 0, j = 0, k = 0, l = 0; index < result.length; index++) {
    const x = points[i];
    const a = first[j];
    const b = second[k];
    const c = third[l];
    result[index] = x === x && a === a && b === b && c === c ? at(distribution, x, scale, a, b, c) : NaN;
    if (++i === points.length) i = 0;
    if (++j === first.length) j = 0;
    if (++k === second.length) k = 0;
    if (++l === third.length) l = 0;
  }
}

/** For parameters that are single numbers. Gives up, with false, on making a NaN. */
function fixedLoop<Scale>(
  at: At<Scale>,
  distribution: Distribution,
  scale: Scale,
  result: Float64Array,
  points: Float64Array,
  a: number,
  b: number,
  c: number,
): boolean {
  for (let index = 0; index < result.length; index++) {
    const x = points[index];
    const value = x === x ? at(distribution, x, scale, a, b, c) : x;
    if (value !== value && x === x) return false;
    result[index] = value;
  }
  return true;
}

function evaluator<Scale>(family: Family, at: At<Scale>) {
  const kernel = new LoopKernel(recyclingLoop<Scale>);
  const fixedKernel = new LoopKernel(fixedLoop<Scale>);
  return (x: Result, args: Arguments, scale: Scale, call: Invocation): Result => {
    const form = chooseForm(family, args, call);
    const distribution = "create" in form.distribution ? call.state(form.distribution) : form.distribution;
    const parameters = parametersOf(form, args, NOT_NUMERIC, call);
    if (areNumbers(parameters)) {
      const a = parameters[0];
      const b = parameters.length > 1 ? parameters[1] : 0;
      const c = parameters.length > 2 ? parameters[2] : 0;
      if (typeof x === "number") {
        const value = Number.isNaN(x + a + b + c) ? NaN : at(distribution, x, scale, a, b, c);
        if (!Number.isNaN(value)) return value;
      } else if (ENGINE_KEEPS_NA && !Number.isNaN(a + b + c)) {
        const points = numericOperand(x, NOT_NUMERIC, call);
        const result = allocate("double", points.length, points.attributes);
        const loop = fixedKernel.loopFor(points.length);
        if (loop(at, distribution, scale, result.data, doublesOf(points), a, b, c)) return result;
      }
    }
    const operands = [x, ...parameters].map((operand) => numericOperand(operand, NOT_NUMERIC, call));
    return applyNumeric(operands, call, (result, columns) =>
      kernel.loopFor(result.length)(at, distribution, scale, result, [...columns, UNUSED, UNUSED]),
    );
  };
}

function warnOfFractions(x: Result, call: Invocation): void {
  const points = box(x);
  if (points.type !== "double") return;
  for (const point of points.data)
    if (!isNearlyWhole(point)) call.warn(`non-integer x = ${point.toFixed(6)}`);
}

export function densityFunction(family: Family) {
  const evaluate = evaluator(family, densityAt);
  const { distribution } = family.form;
  const warns = "discrete" in distribution;
  return builtin(`d${family.name}(x, ${family.formals}, log = FALSE)`, {
    help: `The density of the ${family.title} distribution.`,
    args: { x: arg.unboxed, ...parameterReaders(family), log: arg.flag },
    run(args, call) {
      if (warns) warnOfFractions(args.x, call);
      return evaluate(args.x, args, args.log, call);
    },
  });
}

function tailFunction(family: Family, prefix: string, first: "p" | "q", title: string, at: At<Tail>) {
  const evaluate = evaluator(family, at);
  return builtin(`${prefix}${family.name}(${first}, ${family.formals}, lower.tail = TRUE, log.p = FALSE)`, {
    help: `The ${title} of the ${family.title} distribution.`,
    args: { ...parameterReaders(family), [first]: arg.unboxed, "lower.tail": arg.flag, "log.p": arg.flag },
    run: (args, call) =>
      evaluate((args as Arguments)[first] as Result, args, Tail.of(args["lower.tail"], args["log.p"]), call),
  });
}

export const probabilityFunction = (family: Family) =>
  tailFunction(family, "p", "q", "distribution function", probabilityAt);
export const quantileFunction = (family: Family) =>
  tailFunction(family, "q", "p", "quantile function", quantileAt);
