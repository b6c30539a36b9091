/** The searches behind `optim`, `nlminb` and `nlm`, whose R code checks the arguments. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { allFinite } from "../../../numeric/linear/dense.ts";
import { conjugateGradients, variableMetric } from "../../../numeric/optimise/descent.ts";
import { type Box, limitedMemoryBFGS } from "../../../numeric/optimise/limited-memory.ts";
import { differencedHessian, type NewtonProblem, newtonMinimum } from "../../../numeric/optimise/newton.ts";
import type { Minimum, Objective, Point } from "../../../numeric/optimise/problem.ts";
import { nelderMead } from "../../../numeric/optimise/simplex.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import {
  allocate,
  attributeOf,
  type DoubleVector,
  doubleVector,
  fieldOf,
  integer,
  integerVector,
  isNumeric,
  type ListVector,
  lengthOf,
  NULL,
  namedList,
  namesAttribute,
  namesOf,
  type RFunction,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";

function settingsOf(control: ListVector, call: Invocation) {
  const numbers = (name: string) => asDoubles(fieldOf(control, name) ?? NULL, call);
  const number = (name: string) => {
    const value = numbers(name)[0] ?? Number.NaN;
    return Number.isNaN(value) ? call.fail(`invalid '${name}' value`) : value;
  };
  return { numbers, number };
}

/** Central differences, which stay inside the box. */
function differences(value: Objective["value"], steps: Point, box: Box | undefined, call: Invocation) {
  return (point: Point) => {
    if (steps.length !== point.length) call.fail("'ndeps' is of the wrong length");
    const probe = point.slice();
    const slopes = new Float64Array(point.length);
    for (let axis = 0; axis < point.length; axis++) {
      const x = point[axis];
      const ahead = x + steps[axis];
      const behind = x - steps[axis];
      const high = box ? Math.min(ahead, box.upper[axis]) : ahead;
      const low = box ? Math.max(behind, box.lower[axis]) : behind;
      probe[axis] = high;
      const above = value(probe);
      probe[axis] = low;
      const below = value(probe);
      probe[axis] = x;
      slopes[axis] =
        (above - below) / ((high < ahead ? high - x : steps[axis]) + (low > behind ? x - low : steps[axis]));
      if (!Number.isFinite(slopes[axis])) call.fail(`non-finite finite-difference value [${axis + 1}]`);
    }
    return slopes;
  };
}

const scaledArguments = {
  par: arg.double,
  fn: arg.function,
  gr: arg.nullable(arg.function),
  control: arg.list,
};

/** The user's problem in the units that `parscale` and `fnscale` set. */
function scaledProblem(
  given: { par: DoubleVector; fn: RFunction; gr?: RFunction; control: ListVector },
  call: Invocation,
) {
  const { par, fn, gr, control } = given;
  const { numbers, number } = settingsOf(control, call);
  const [scales, valueScale] = [numbers("parscale"), number("fnscale")];
  if (scales.length !== par.length) call.fail("'parscale' is of the wrong length");
  const names = namesAttribute(namesOf(par));
  const scaled = (point: Point) => point.map((x, i) => x / scales[i]);
  const box = fieldOf(control, "lower") && {
    lower: scaled(numbers("lower")),
    upper: scaled(numbers("upper")),
  };
  const unscaled = (point: Point) => {
    const vector = allocate("double", point.length);
    for (let i = 0; i < point.length; i++) vector.data[i] = point[i] * scales[i];
    vector.attributes = names;
    return vector;
  };
  const apply = (f: RFunction, point: Point) => {
    if (!allFinite(point)) call.fail("non-finite value supplied by optim");
    return asDoubles(call.invoke(f, [unscaled(point)]), call);
  };
  const value = (point: Point) => {
    const result = apply(fn, point);
    if (result.length !== 1)
      call.fail(`objective function in optim evaluates to length ${result.length} not 1`);
    return result[0] / valueScale;
  };
  const exactGradient = (f: RFunction) => (point: Point) => {
    const result = apply(f, point);
    if (result.length !== par.length)
      call.fail(`gradient in optim evaluated to length ${result.length} not ${par.length}`);
    return result.map((slope, i) => (slope * scales[i]) / valueScale);
  };
  const gradient = gr ? exactGradient(gr) : differences(value, numbers("ndeps"), box, call);
  return { value, gradient, box, start: scaled(par.data), unscaled, scales, valueScale };
}

export const minimise = builtin(".minimise(par, fn, gr, control, method, report = NULL)", {
  help: "A local minimum by one of the deterministic methods of `optim`.",
  args: { ...scaledArguments, method: arg.string, report: arg.nullable(arg.function) },
  run({ method, report, ...given }, call) {
    const { number } = settingsOf(given.control, call);
    const { value, gradient, box, start, unscaled, valueScale } = scaledProblem(given, call);
    const objective: Objective = {
      value,
      gradient,
      report: report && ((step, height) => call.invoke(report, [step, height])),
    };
    const maxSteps = number("maxit");
    const search = (): Minimum & { iterations?: number } => {
      if (box) {
        const finiteValue = (point: Point) => {
          const height = value(point);
          return Number.isFinite(height) ? height : call.fail("L-BFGS-B needs finite values of 'fn'");
        };
        const settings = {
          maxSteps,
          memory: number("lmm"),
          reduction: number("factr"),
          projectedGradient: number("pgtol"),
        };
        return limitedMemoryBFGS(
          method === "L-BFGS-B" ? { ...objective, value: finiteValue } : objective,
          start,
          box,
          settings,
        );
      }
      const stopping = { maxSteps, absolute: number("abstol"), relative: number("reltol") };
      if (method === "BFGS") return variableMetric(objective, start, stopping);
      if (method === "CG") return conjugateGradients(objective, start, stopping, number("type"));
      return nelderMead(objective, start, stopping, {
        reflection: number("alpha"),
        contraction: number("beta"),
        expansion: number("gamma"),
      });
    };
    const found = search();
    return namedList({
      par: unscaled(found.point),
      value: found.value * valueScale,
      counts: integerVector(
        [found.valueCount, found.gradientCount],
        namesAttribute(["function", "gradient"]),
      ),
      convergence: integer(found.code),
      message: found.message ?? NULL,
      iterations: found.iterations,
    });
  },
});

export const differenceGradients = builtin(".differenceGradients(par, fn, gr, control)", {
  help: "Central differences of a gradient, one parameter after another.",
  args: scaledArguments,
  run(given, call) {
    const { gradient, start, scales, valueScale } = scaledProblem(given, call);
    const steps = settingsOf(given.control, call).numbers("ndeps");
    if (steps.length !== start.length) call.fail("'ndeps' is of the wrong length");
    const hessian = new Float64Array(start.length ** 2);
    start.forEach((_, axis) => {
      const step = steps[axis] / scales[axis];
      const [above, below] = [step, -step].map((shift) =>
        gradient(start.map((x, i) => (i === axis ? x + shift : x))),
      );
      hessian.set(
        above.map((slope, i) => (valueScale * (slope - below[i])) / (2 * step * scales[axis] * scales[i])),
        axis * start.length,
      );
    });
    return doubleVector(hessian, shapeAttributes([start.length, start.length]));
  },
});

/** The functions of `nlm`'s problem, whose derivatives come as attributes of the value. */
function attributedFunctions(f: RFunction, start: Point, call: Invocation) {
  let last: { point: Point; result: Value } | undefined;
  const at = (point: Point) => {
    if (!allFinite(point)) call.fail("non-finite value supplied by 'nlm'");
    if (last?.point !== point) last = { point, result: call.invoke(f, [doubleVector(point.slice())]) };
    return last.result;
  };
  const derivative = (name: string, length: number) =>
    lengthOf(attributeOf(at(start), name)) === length
      ? (point: Point) => asDoubles(attributeOf(at(point), name), call).slice()
      : undefined;
  const value = (point: Point) => {
    const result = at(point);
    if (!isNumeric(result) || result.length !== 1)
      return call.fail("invalid function value in 'nlm' optimizer");
    const height = asDoubles(result, call)[0];
    if (Number.isFinite(height)) return height;
    call.warn("NA/Inf replaced by maximum positive value");
    return Number.MAX_VALUE;
  };
  const gradient = derivative("gradient", start.length);
  return { value, gradient, hessian: gradient && derivative("hessian", start.length ** 2) };
}

export const newton = builtin(".newtonMinimum(f, p, hessian, control, report)", {
  help: "A local minimum by a Newton-type method.",
  args: {
    f: arg.function,
    p: arg.double,
    hessian: arg.flag,
    control: arg.list,
    report: arg.nullable(arg.function),
  },
  run({ f, p, hessian, control, report }, call) {
    const { numbers, number } = settingsOf(control, call);
    const problem: NewtonProblem = {
      ...attributedFunctions(f, p.data, call),
      report:
        report &&
        ((step, point, value, gradient) =>
          call.invoke(report, [step, doubleVector(point.slice()), value, doubleVector(gradient.slice())])),
      typicalSizes: numbers("typsize").map((size) => Math.abs(size) || 1),
      typicalValue: number("fscale") || 1,
      digits: number("ndigit"),
      gradientTolerance: number("gradtol"),
      stepTolerance: number("steptol"),
      longestStep: number("stepmax"),
      maxSteps: number("iterlim"),
    };
    const { point, value, gradient, code, iterations } = newtonMinimum(problem, p.data);
    return namedList({
      minimum: value,
      estimate: doubleVector(point.slice()),
      gradient: doubleVector(gradient),
      hessian: hessian
        ? doubleVector(differencedHessian(problem, point, value), shapeAttributes([p.length, p.length]))
        : undefined,
      code: integer(code),
      iterations: integer(iterations),
    });
  },
});
