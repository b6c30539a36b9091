/** Local polynomial regression (Cleveland, Grosse and Shyu 1992), as a linear map of the responses. */
import { type Dense, dense } from "../linear/dense.ts";
import { symmetricEigen } from "../linear/symmetric-eigen.ts";
import { inner } from "../optimise/problem.ts";
import { select } from "../order-statistics.ts";
import { buildTree, interpolate } from "./kd-tree.ts";

export interface LocalModel {
  columns: Float64Array[];
  weights: Float64Array;
  span: number;
  degree: number;
  /** The predictors that count towards distance. */
  localAxes: number[];
  /** The predictors whose squares are left out. */
  unsquared: number[];
  /** The size of interpolation cells as a share of a neighbourhood; undefined to fit at every point. */
  cell: number | undefined;
}

/** The pairs of predictors, counted from 1, whose products are in the local polynomial. */
function quadraticTerms({ columns, degree, unsquared }: LocalModel): [number, number][] {
  const pairs: [number, number][] = [];
  if (degree < 2) return pairs;
  for (let j = 0; j < columns.length; j++)
    for (let k = unsquared.includes(j) ? j + 1 : j; k < columns.length; k++) pairs.push([j + 1, k + 1]);
  return pairs;
}

function multiplyInto(result: Float64Array, left: Float64Array, right: Float64Array): void {
  for (let i = 0; i < result.length; i++) result[i] = left[i] * right[i];
}

/** Weighted least squares near one point after another, in the same working storage. */
class LocalRegression {
  private readonly weights: Float64Array;
  private readonly distances: Float64Array;
  private readonly pairs: [number, number][];
  /** The constant, the predictors measured from the point, and their products. */
  private readonly terms: Float64Array[] = [];
  private readonly weighted: Float64Array[] = [];

  constructor(private readonly model: LocalModel) {
    const size = model.weights.length;
    this.weights = new Float64Array(size);
    this.distances = new Float64Array(size);
    this.pairs = quadraticTerms(model);
    const count = 1 + (model.degree > 0 ? model.columns.length : 0) + this.pairs.length;
    for (let term = 0; term < count; term++) {
      this.terms.push(new Float64Array(size).fill(1));
      this.weighted.push(new Float64Array(size));
    }
  }

  /** Sets the tricube weights, and tells whether any is positive. */
  private weigh(point: number[]): boolean {
    const { model, weights, distances } = this;
    const size = weights.length;
    weights.fill(0);
    for (const axis of model.localAxes) {
      const column = model.columns[axis];
      for (let i = 0; i < size; i++) weights[i] += (column[i] - point[axis]) * (column[i] - point[axis]);
    }
    const neighbours = Math.min(size, Math.floor(size * model.span + 1e-5));
    if (neighbours < 1) throw new RangeError("span is too small");
    distances.set(weights);
    const reach = select(distances, neighbours - 1) * Math.max(1, model.span);
    let isSupported = false;
    for (let i = 0; i < size; i++) {
      const ratio = weights[i] / reach;
      const nearness = ratio < 1 ? 1 - ratio * Math.sqrt(ratio) : 0;
      weights[i] = model.weights[i] * nearness * nearness * nearness;
      isSupported ||= weights[i] > 0;
    }
    return isSupported;
  }

  private expand(point: number[]): void {
    const { model, terms, weighted, pairs } = this;
    const linear = terms.length - 1 - pairs.length;
    for (let k = 0; k < linear; k++) {
      const column = model.columns[k];
      const term = terms[k + 1];
      for (let i = 0; i < column.length; i++) term[i] = column[i] - point[k];
    }
    for (let k = 0; k < pairs.length; k++)
      multiplyInto(terms[1 + linear + k], terms[pairs[k][0]], terms[pairs[k][1]]);
    for (let k = 0; k < terms.length; k++) multiplyInto(weighted[k], terms[k], this.weights);
  }

  /** The rows that map responses to the first `count` local coefficients, by a pseudoinverse. */
  rowsAt(point: number[], count: number): Float64Array[] {
    const rows: Float64Array[] = [];
    while (rows.length < count) rows.push(new Float64Array(this.weights.length));
    if (!this.weigh(point)) return rows.map((row) => row.fill(Number.NaN));
    this.expand(point);
    const { terms, weighted } = this;
    const size = terms.length;
    const norms = terms.map((term, k) => Math.sqrt(inner(term, weighted[k])) || 1);
    const gram = dense(size, size);
    for (let j = 0; j < size; j++)
      for (let i = j; i < size; i++)
        gram.values[i + j * size] = inner(terms[i], weighted[j]) / (norms[i] * norms[j]);
    const inverse = pseudoinverse(gram);
    for (let wanted = 0; wanted < Math.min(count, size); wanted++)
      for (let j = 0; j < size; j++)
        addInto(rows[wanted], inverse[wanted + j * size] / (norms[wanted] * norms[j]), weighted[j]);
    return rows;
  }
}

/** Of a symmetric matrix given by its lower triangle. */
function pseudoinverse(gram: Dense): Float64Array {
  const size = gram.rows;
  const { values, vectors } = symmetricEigen(gram);
  const inverse = new Float64Array(size * size);
  for (let k = 0; k < size && values[k] > 1e-14 * values[0]; k++)
    for (let j = 0; j < size; j++)
      for (let i = 0; i < size; i++)
        inverse[i + j * size] += (vectors.values[i + k * size] * vectors.values[j + k * size]) / values[k];
  return inverse;
}

function addInto(total: Float64Array, factor: number, addend: Float64Array): void {
  for (let i = 0; i < total.length; i++) total[i] += factor * addend[i];
}

/** Calls `use` with multiples of rows whose sum maps the responses to the fit at a point. */
export type Smoother = (
  point: number[],
  use: (weight: number, row: Float64Array, fit: number) => void,
) => void;

export function localSmoother(model: LocalModel, responses: Float64Array): Smoother {
  const regression = new LocalRegression(model);
  if (model.cell === undefined)
    return (point, use) => {
      const [row] = regression.rowsAt(point, 1);
      use(1, row, inner(row, responses));
    };
  const { root, vertices } = buildTree(
    model.columns,
    model.localAxes,
    Math.floor(responses.length * model.span * model.cell),
  );
  const rows = vertices.map((vertex) => regression.rowsAt(vertex, vertex.length + 1));
  const fits = rows.map((group) => group.map((row) => inner(row, responses)));
  return (point, use) =>
    interpolate(root, point, (vertex, component, weight) =>
      use(weight, rows[vertex][component], fits[vertex][component]),
    );
}

/**
 * Fits at some points. `leverages` is meaningful when they are the data; `operator` has a column for each.
 */
export function evaluateSmoother(
  smoother: Smoother,
  points: Float64Array[],
  size: number,
  withOperator: boolean,
) {
  const count = points[0].length;
  const [fitted, leverages] = [new Float64Array(count), new Float64Array(count)];
  const operator = dense(withOperator ? size : 0, count);
  const point = points.map(() => 0);
  let index = 0;
  const add = (weight: number, row: Float64Array, fit: number) => {
    fitted[index] += weight * fit;
    if (index < size) leverages[index] += weight * row[index];
    if (withOperator) addInto(operator.values.subarray(index * size, (index + 1) * size), weight, row);
  };
  for (; index < count; index++) {
    for (let axis = 0; axis < points.length; axis++) point[axis] = points[axis][index];
    smoother(point, add);
  }
  return { fitted, leverages, operator };
}
