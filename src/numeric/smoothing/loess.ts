/** Local polynomial regression (Cleveland, Grosse and Shyu 1992), as a linear map of the responses. */
import { dense } from "../linear/dense.ts";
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

function tricubeWeights({ columns, weights, span, localAxes }: LocalModel, point: number[]): Float64Array {
  const size = weights.length;
  const result = new Float64Array(size);
  for (const axis of localAxes) {
    const column = columns[axis];
    for (let i = 0; i < size; i++) result[i] += (column[i] - point[axis]) * (column[i] - point[axis]);
  }
  const neighbours = Math.min(size, Math.floor(size * span + 1e-5));
  if (neighbours < 1) throw new RangeError("span is too small");
  const reach = select(result.slice(), neighbours - 1) * Math.max(1, span);
  for (let i = 0; i < size; i++) {
    const ratio = result[i] / reach;
    const nearness = ratio < 1 ? 1 - ratio * Math.sqrt(ratio) : 0;
    result[i] = weights[i] * nearness * nearness * nearness;
  }
  return result;
}

function product(left: Float64Array, right: Float64Array): Float64Array {
  const result = new Float64Array(left.length);
  for (let i = 0; i < left.length; i++) result[i] = left[i] * right[i];
  return result;
}

function centredOn(column: Float64Array, centre: number): Float64Array {
  const result = new Float64Array(column.length);
  for (let i = 0; i < column.length; i++) result[i] = column[i] - centre;
  return result;
}

function monomials({ columns, degree, unsquared }: LocalModel, point: number[]): Float64Array[] {
  const terms: Float64Array[] = [new Float64Array(columns[0].length).fill(1)];
  if (degree >= 1) terms.push(...columns.map((column, k) => centredOn(column, point[k])));
  if (degree >= 2)
    for (let j = 0; j < columns.length; j++)
      for (let k = unsquared.includes(j) ? j + 1 : j; k < columns.length; k++)
        terms.push(product(terms[j + 1], terms[k + 1]));
  return terms;
}

/** The rows that map responses to the first `count` local coefficients, by a pseudoinverse. */
function localRows(model: LocalModel, point: number[], count: number): Float64Array[] {
  const weights = tricubeWeights(model, point);
  if (!weights.some((weight) => weight > 0))
    return Array.from({ length: count }, () => weights.map(() => Number.NaN));
  const terms = monomials(model, point);
  const size = terms.length;
  const weighted = terms.map((term) => product(term, weights));
  const norms = terms.map((term, k) => Math.sqrt(inner(term, weighted[k])) || 1);
  const gram = dense(size, size);
  for (let j = 0; j < size; j++)
    for (let i = j; i < size; i++)
      gram.values[i + j * size] = inner(terms[i], weighted[j]) / (norms[i] * norms[j]);
  const { values, vectors } = symmetricEigen(gram);
  return Array.from({ length: count }, (_, wanted) => {
    const row = new Float64Array(weights.length);
    for (let j = 0; j < size && wanted < size; j++) {
      let entry = 0;
      for (let k = 0; k < size && values[k] > 1e-14 * values[0]; k++)
        entry += (vectors.values[wanted + k * size] * vectors.values[j + k * size]) / values[k];
      addInto(row, entry / (norms[wanted] * norms[j]), weighted[j]);
    }
    return row;
  });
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
  if (model.cell === undefined)
    return (point, use) => {
      const [row] = localRows(model, point, 1);
      use(1, row, inner(row, responses));
    };
  const { root, vertices } = buildTree(
    model.columns,
    model.localAxes,
    Math.floor(responses.length * model.span * model.cell),
  );
  const rows = vertices.map((vertex) => localRows(model, vertex, vertex.length + 1));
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
  for (let i = 0; i < count; i++)
    smoother(
      points.map((column) => column[i]),
      (weight, row, fit) => {
        fitted[i] += weight * fit;
        if (i < size) leverages[i] += weight * row[i];
        if (withOperator) addInto(operator.values.subarray(i * size, (i + 1) * size), weight, row);
      },
    );
  return { fitted, leverages, operator };
}
