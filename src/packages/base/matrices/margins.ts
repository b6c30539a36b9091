import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { columnViews, type Dense, dense } from "../../../numeric/linear/dense.ts";
import { sumLines } from "../../../numeric/linear/line-sums.ts";
import { onePassMean, sum } from "../../../numeric/summation.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import {
  Attributes,
  allocateDoubles,
  attributeOf,
  dimOf,
  doubleVector,
  generate,
  isDataFrame,
  isFactor,
  isList,
  isNA,
  isNumeric,
  NULL,
  setNA,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";

/** The kernel gains by working on several lines at once. */
const FEWEST_TOGETHER = { lines: 4, cells: 128 };

/** Sums or means of lines of a matrix. Each line is reduced as `sum` reduces a vector, to the same digits. */
function reduceLines(matrix: Dense, byRow: boolean, average: boolean, skipMissing: boolean): Float64Array {
  const { rows, columns, values } = matrix;
  const count = byRow ? rows : columns;
  const length = byRow ? columns : rows;
  const totals = allocateDoubles(count);
  const isTogether = count >= FEWEST_TOGETHER.lines && count * length >= FEWEST_TOGETHER.cells;
  const reduce = average ? onePassMean : sum;
  if (isTogether) sumLines(matrix, byRow, average ? length : 1, totals);
  else if (byRow) totals.fill(Number.NaN);
  else totals.set(columnViews(matrix).map((column) => reduce(column, length)));
  if (!totals.includes(Number.NaN)) return totals;
  // What is still NaN needs a closer look.
  let line: Float64Array | undefined;
  for (let index = 0; index < count; index++) {
    if (totals[index] === totals[index]) continue;
    line ??= allocateDoubles(length);
    let kept = 0;
    let hasNA = false;
    for (let step = 0, cell = byRow ? index : index * rows; step < length; step++, cell += byRow ? rows : 1) {
      if (values[cell] === values[cell]) line[kept++] = values[cell];
      else hasNA ||= isNA(values, cell);
    }
    if (kept === length || skipMissing) totals[index] = reduce(line, kept);
    else if (hasNA) setNA(totals, index);
    else totals[index] = Number.NaN;
  }
  return totals;
}

/** The shape of the dimensions from `start` to `end`, which for just one is its names. */
function keptShape(x: Value, dim: Int32Array, start: number, end: number): Attributes | null {
  const dimnames = attributeOf(x, "dimnames");
  if (end - start === 1)
    return Attributes.with(null, "names", isList(dimnames) ? dimnames.data[start] : NULL);
  const axes = dim.slice(start, end).map((_, axis) => start + axis);
  return shapeAttributes(dim.subarray(start, end), isList(dimnames) ? gatherNamed(dimnames, axes) : NULL);
}

function numbersOf(x: Value, call: Invocation): Float64Array {
  return isNumeric(x) && !isFactor(x) ? asDoubles(x, call) : call.fail("'x' must be numeric or complex");
}

function marginal(byRow: boolean, average: boolean) {
  const name = `${byRow ? "row" : "col"}${average ? "Means" : "Sums"}`;
  const help = `The ${average ? "mean" : "sum"} of each ${byRow ? "row" : "column"}.`;
  return [
    builtin(`${name}(x, na.rm = FALSE, dims = 1L)`, {
      help,
      args: { x: arg.any, "na.rm": arg.flag, dims: arg.wholeNumber },
      run({ x, "na.rm": skipMissing, dims }, call): Value {
        const array = isDataFrame(x) ? call.invoke("as.matrix", [x]) : x;
        const dim = dimOf(array);
        if (dim === null || dim.length < 2)
          return call.fail("'x' must be an array of at least two dimensions");
        if (dims < 1 || dims >= dim.length) call.fail("invalid 'dims'");
        if (array.type === "complex") {
          const parts = ["Re", "Im"].map((part) =>
            call.invoke(name, [call.invoke(part, [array]), skipMissing, dims]),
          );
          return call.invoke("+", [
            parts[0],
            call.invoke("*", [parts[1], generate("complex", 1, () => ({ real: 0, imaginary: 1 }))]),
          ]);
        }
        const size = (extents: Int32Array) => extents.reduce((product, extent) => product * extent, 1);
        const matrix = dense(size(dim.subarray(0, dims)), size(dim.subarray(dims)), numbersOf(array, call));
        const shape = byRow ? keptShape(array, dim, 0, dims) : keptShape(array, dim, dims, dim.length);
        return doubleVector(reduceLines(matrix, byRow, average, skipMissing), shape);
      },
    }),
    builtin(`.${name}(x, m, n, na.rm = FALSE)`, {
      help,
      args: { x: arg.any, m: arg.count, n: arg.count, "na.rm": arg.flag },
      run({ x, m, n, "na.rm": skipMissing }, call) {
        const values = numbersOf(x, call);
        if (values.length < m * n) call.fail("'x' is too short");
        return doubleVector(reduceLines(dense(m, n, values), byRow, average, skipMissing));
      },
    }),
  ];
}

export const marginals = [true, false].flatMap((byRow) => [
  ...marginal(byRow, false),
  ...marginal(byRow, true),
]);
