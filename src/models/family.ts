/** A family object's R functions, applied to one response. */
import { sum } from "../numeric/summation.ts";
import { asDoubles } from "../ops/coerce.ts";
import { gatherDoubles, recycledPositions } from "../ops/indexing/gather.ts";
import {
  type Context,
  doubleVector,
  fieldOf,
  isFunction,
  type ListVector,
  NULL,
  share,
  type Value,
} from "../values/index.ts";

/** The fit goes on using the array, so R code must not reuse it as a temporary. */
const lend = (values: Float64Array): Value => share(doubleVector(values));

export class Family {
  constructor(
    private readonly functions: ListVector,
    readonly response: Float64Array,
    readonly priorWeights: Float64Array,
    private readonly context: Context,
  ) {}

  get name(): string | null {
    const name = fieldOf(this.functions, "family");
    return name?.type === "character" ? name.data[0] : null;
  }

  means(predictor: Float64Array): Float64Array {
    return this.perCase("linkinv", predictor);
  }

  slopes(predictor: Float64Array): Float64Array {
    return this.perCase("mu.eta", predictor);
  }

  variances(means: Float64Array): Float64Array {
    return this.perCase("variance", means);
  }

  deviance(means: Float64Array): number {
    return sum(this.numbers("dev.resids", [lend(this.response), lend(means), lend(this.priorWeights)]));
  }

  /** -2 log L, with any penalty for the dispersion. */
  criterion(trials: Value, means: Float64Array, deviance: number): number | null {
    const args = [
      lend(this.response),
      trials,
      lend(means),
      lend(this.priorWeights),
      doubleVector([deviance]),
    ];
    return doubleVector(this.numbers("aic", args).slice()).at(0);
  }

  isValid(predictor: Float64Array, means: Float64Array): boolean {
    const passes = (name: string, values: Float64Array) =>
      !isFunction(fieldOf(this.functions, name) ?? NULL) || this.numbers(name, [lend(values)])[0] === 1;
    return passes("valideta", predictor) && passes("validmu", means);
  }

  private perCase(name: string, values: Float64Array): Float64Array {
    const result = this.numbers(name, [lend(values)]);
    return result.length === values.length
      ? result
      : gatherDoubles(result, recycledPositions(result.length, values.length));
  }

  private numbers(name: string, args: Value[]): Float64Array {
    const { functions, context } = this;
    const callee = fieldOf(functions, name) ?? NULL;
    if (!isFunction(callee)) return context.fail("'family' argument seems not to be a valid family object");
    return asDoubles(context.invoke(callee, args), context);
  }
}
