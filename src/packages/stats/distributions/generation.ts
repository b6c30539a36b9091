/** The r function of a family. */
import { builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { hasNaN, numericOperand } from "../../../builtin/numeric-functions.ts";
import { randomStream } from "../../../builtin/random-state.ts";
import { LoopKernel } from "../../../numeric/kernel.ts";
import { constant, type RandomStream } from "../../../numeric/random/stream.ts";
import { asDoubles, doublesOf } from "../../../ops/coerce.ts";
import {
  allocate,
  box,
  type DoubleVector,
  fillNA,
  integer,
  isVector,
  MAX_INTEGER,
  NA_INTEGER,
  type Result,
  ScalarInteger,
} from "../../../values/index.ts";
import {
  type Arguments,
  areNumbers,
  chooseForm,
  type Draw,
  type Family,
  type Form,
  parameterReaders,
  parametersOf,
  UNUSED,
} from "./family.ts";

const INVALID = "invalid arguments";

/** A number of draws, or a vector with an element for each. */
const drawCount = reader((result, _name, call) => {
  let count = result instanceof ScalarInteger ? result.value : result;
  if (typeof count !== "number") {
    const value = box(count);
    count = !isVector(value) ? NaN : value.length === 1 ? asDoubles(value, call)[0] : value.length;
  }
  return count >= 0 && count < 2 ** 52 ? Math.floor(count) : call.fail(INVALID);
});

function drawOf({ draw, sampler }: Form): Draw {
  if (draw !== undefined) return draw;
  let current = constant(NaN);
  const last = { a: NaN, b: NaN, c: NaN };
  return (stream, a, b, c) => {
    if (sampler !== undefined && (a !== last.a || b !== last.b || c !== last.c)) {
      current = sampler(a, b, c);
      last.a = a;
      last.b = b;
      last.c = c;
    }
    return current(stream);
  };
}

function drawingLoop(draw: Draw, stream: RandomStream, result: Float64Array, columns: Float64Array[]): void {
  const [first, second, third] = columns;
  if (first.length + second.length + third.length === 3) {
    const [a, b, c] = [first[0], second[0], third[0]];
    for (let index = 0; index < result.length; index++) result[index] = draw(stream, a, b, c);
    return;
  }
  for (let index = 0, i = 0, j = 0, k = 0; index < result.length; index++) {
    result[index] = draw(stream, first[i], second[j], third[k]);
    if (++i === first.length) i = 0;
    if (++j === second.length) j = 0;
    if (++k === third.length) k = 0;
  }
}

/** Counts are integers, unless one is too large. */
function asCounts(draws: DoubleVector): Result {
  const counts = allocate("integer", draws.length);
  const [source, target] = [draws.data, counts.data];
  for (let index = 0; index < source.length; index++) {
    if (source[index] > MAX_INTEGER) return draws;
    target[index] = Number.isNaN(source[index]) ? NA_INTEGER : source[index];
  }
  return counts;
}

function drawMany(
  count: number,
  form: Form,
  parameters: Result[],
  loop: typeof drawingLoop,
  call: Invocation,
): Result {
  const draws = allocate("double", count);
  const { data } = draws;
  const { fill, finish } = form;
  if (fill && areNumbers(parameters) && fill(randomStream(call), data, parameters[0], parameters.at(1) ?? 0))
    return draws;
  const columns = parameters.map((parameter) => doublesOf(numericOperand(parameter, INVALID, call)));
  if (columns.some(({ length }) => length === 0)) fillNA(data);
  else {
    const stream = randomStream(call);
    columns.push(UNUSED, UNUSED);
    loop(drawOf(form), stream, data, columns);
    let next = 0;
    if (finish)
      drawingLoop((_stream, a, b, c) => finish(data[next++], stream, a, b, c), stream, data, columns);
  }
  if (hasNaN(data)) call.warn("NAs produced");
  return form.counts ? asCounts(draws) : draws;
}

function drawOne(form: Form, parameters: number[], call: Invocation): Result | undefined {
  const a = parameters[0];
  const b = parameters.length > 1 ? parameters[1] : 0;
  const c = parameters.length > 2 ? parameters[2] : 0;
  const stream = randomStream(call);
  const value = form.draw?.(stream, a, b, c) ?? form.sampler?.(a, b, c)(stream) ?? NaN;
  if (Number.isNaN(value)) return undefined;
  return form.counts && value <= MAX_INTEGER ? integer(value) : value;
}

export function generatorFunction(family: Family) {
  const kernel = new LoopKernel(drawingLoop);
  const countName = family.form.parameters.includes("n") ? "nn" : "n";
  return builtin(`r${family.name}(${countName}, ${family.formals})`, {
    help: `Random draws from the ${family.title} distribution.`,
    args: { ...parameterReaders(family), [countName]: drawCount },
    run(args: Arguments, call) {
      const count = args[countName] as number;
      const form = chooseForm(family, args, call);
      const parameters = parametersOf(form, args, INVALID, call);
      // Invalid parameters draw nothing, so the general way can start afresh and give the warning.
      const single =
        count === 1 && !form.finish && areNumbers(parameters) ? drawOne(form, parameters, call) : undefined;
      return single ?? drawMany(count, form, parameters, kernel.loopFor(count), call);
    },
  });
}
