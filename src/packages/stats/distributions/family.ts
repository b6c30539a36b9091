/** How a distribution's R arguments become the parameters of its numerical functions. */
import { arg, type Invocation, type Reader } from "../../../builtin/index.ts";
import { numericOperand } from "../../../builtin/numeric-functions.ts";
import type { Distribution } from "../../../numeric/distributions/distribution.ts";
import type { RandomStream, Sampler } from "../../../numeric/random/stream.ts";
import { doublesOf } from "../../../ops/coerce.ts";
import type { StateKey } from "../../../runtime/interpreter.ts";
import { blankArguments } from "../../../runtime/tree/arguments.ts";
import { allocateDoubles, doubleVector, type Result, ScalarInteger } from "../../../values/index.ts";

export type Draw = (stream: RandomStream, a: number, b: number, c: number) => number;

/** One way to parametrise a family. */
export interface Form {
  /** The R arguments, in the order that the numerical functions take them. */
  readonly parameters: readonly string[];
  /** Whether the last argument is a rate, of which the numerical functions want the reciprocal. */
  readonly endsWithRate?: boolean;
  /** One that keeps a table belongs to the interpreter. */
  readonly distribution: Distribution | StateKey<Distribution>;
  readonly draw?: Draw;
  /** Instead of `draw`, where there is set-up worth keeping while the parameters stay the same. */
  readonly sampler?: (a: number, b: number, c: number) => Sampler;
  /** A faster way to many draws with the same parameters. It may decline them. */
  readonly fill?: (stream: RandomStream, into: Float64Array, a: number, b: number) => boolean;
  /** A second pass over the draws: GNU R draws all the numerators of a ratio before any denominator. */
  readonly finish?: (first: number, stream: RandomStream, a: number, b: number, c: number) => number;
  /** Whether draws are returned as integers. */
  readonly counts?: boolean;
}

export interface Family {
  /** What follows d, p, q or r. */
  readonly name: string;
  readonly title: string;
  readonly formals: string;
  readonly form: Form;
  /** The form used when `argument` is given. */
  readonly alternative?: {
    readonly argument: string;
    readonly form: Form;
    readonly conflict?: { readonly argument: string; readonly message: string };
  };
}

export type Arguments = Record<string, Result | undefined>;

export function parameterReaders({ form, alternative }: Family): Record<string, Reader<Result | undefined>> {
  const readers: Record<string, Reader<Result | undefined>> = {};
  for (const name of form.parameters) readers[name] = arg.unboxed;
  for (const name of [alternative?.argument, alternative?.conflict?.argument]) {
    if (name !== undefined) readers[name] = arg.optional(arg.unboxed);
  }
  return readers;
}

export function chooseForm({ form, alternative }: Family, args: Arguments, call: Invocation): Form {
  if (alternative === undefined || args[alternative.argument] === undefined) return form;
  if (alternative.conflict && args[alternative.conflict.argument] !== undefined)
    call.fail(alternative.conflict.message);
  return alternative.form;
}

/** The parameters, of which those that are plain scalars are numbers. */
export function parametersOf(form: Form, args: Arguments, complaint: string, call: Invocation): Result[] {
  const { length } = form.parameters;
  const parameters = blankArguments<Result>(length);
  for (let index = 0; index < length; index++) {
    const name = form.parameters[index];
    const given =
      args[name] ?? (form.endsWithRate ? 1 : call.fail(`argument "${name}" is missing, with no default`));
    parameters[index] = given instanceof ScalarInteger ? given.value : given;
  }
  if (form.endsWithRate) parameters[length - 1] = reciprocal(parameters[length - 1], complaint, call);
  return parameters;
}

function reciprocal(rate: Result, complaint: string, call: Invocation): Result {
  if (typeof rate === "number") return 1 / rate;
  const rates = numericOperand(rate, complaint, call);
  const values = doublesOf(rates);
  const scales = allocateDoubles(values.length);
  for (let index = 0; index < values.length; index++) scales[index] = 1 / values[index];
  return doubleVector(scales, rates.attributes);
}

export function areNumbers(parameters: readonly Result[]): parameters is number[] {
  for (let index = 0; index < parameters.length; index++)
    if (typeof parameters[index] !== "number") return false;
  return true;
}

/** Stands in for the parameters that a family does not have. */
export const UNUSED = new Float64Array(1);
