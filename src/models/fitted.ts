/** Reading a fitted linear or generalised linear model, which R code may have made or changed. */

import { dense } from "../numeric/linear/dense.ts";
import { inverseFromFactor } from "../numeric/linear/triangular.ts";
import { EXACT_LENGTH, sum } from "../numeric/summation.ts";
import { asDoubles, coerce } from "../ops/coerce.ts";
import { gather } from "../ops/indexing/gather.ts";
import { denseOf, isMatrix, labelPair, marginOf, matrixOf } from "../ops/matrices.ts";
import {
  allocateDoubles,
  attributeOf,
  type Context,
  fieldOf,
  isList,
  isVector,
  type ListVector,
  NULL,
  type Value,
} from "../values/index.ts";

export class FittedModel {
  readonly rank: number;

  constructor(
    private readonly fit: ListVector,
    private readonly context: Context,
  ) {
    this.rank = this.numbers("rank")[0] ?? context.fail("invalid 'lm' object:  no 'rank' component");
  }

  field(name: string): Value {
    return fieldOf(this.fit, name) ?? NULL;
  }

  numbers(name: string): Float64Array {
    return asDoubles(this.field(name), this.context);
  }

  private partOfQR(name: string): Value {
    const qr = this.field("qr");
    const decomposition = qr === NULL ? this.context.invoke("stats::qr.lm", [this.fit]) : qr;
    return (isList(decomposition) && fieldOf(decomposition, name)) || NULL;
  }

  /** The zero-based columns that have coefficients, in the order of the decomposition. */
  estimableColumns(): Int32Array {
    if (this.rank === 0) return new Int32Array(0);
    const pivot = coerce(this.partOfQR("pivot"), "integer", this.context).data;
    return pivot.slice(0, this.rank).map((column) => column - 1);
  }

  /** The inverse of X'WX over the estimable columns. */
  unscaledCovariance(): Value {
    if (this.rank === 0) return matrixOf(dense(0, 0));
    const factors = denseOf(this.partOfQR("qr"), this.context);
    if (!(this.rank <= Math.min(factors.rows, factors.columns)))
      this.context.fail("invalid QR decomposition");
    const coefficients = this.field("coefficients");
    const names = isMatrix(coefficients) ? marginOf(coefficients, 0) : attributeOf(coefficients, "names");
    const labels = isVector(names) ? gather(names, this.estimableColumns()) : NULL;
    return matrixOf(inverseFromFactor(factors, this.rank), labelPair(labels, labels));
  }

  /** The weighted sum of squares about `centre` of one value for each case. */
  sumOfSquares(values: Float64Array, centre = 0): number {
    const weights = this.numbers("weights");
    const squares = allocateDoubles(Math.min(values.length, EXACT_LENGTH));
    const subtotals = allocateDoubles(Math.ceil(values.length / EXACT_LENGTH));
    for (let run = 0, start = 0; start < values.length; run++, start += EXACT_LENGTH) {
      const length = Math.min(EXACT_LENGTH, values.length - start);
      for (let i = 0; i < length; i++)
        squares[i] = (values[start + i] - centre) * (values[start + i] - centre);
      for (let i = 0; i < length && weights.length > 0; i++)
        squares[i] *= weights[(start + i) % weights.length];
      subtotals[run] = length === values.length ? sum(squares) : plainSum(squares, length);
    }
    return sum(subtotals);
  }
}

/** Squares cannot cancel, so a short run of them loses next to nothing. */
function plainSum(values: Float64Array, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += values[i];
  return total;
}
