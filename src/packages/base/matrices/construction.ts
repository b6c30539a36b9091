import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { setAttribute } from "../../../ops/attributes.ts";
import { coerce } from "../../../ops/coerce.ts";
import { identical } from "../../../ops/identical.ts";
import { gather, recycled, scatter } from "../../../ops/indexing/gather.ts";
import { extentsOf, isMatrix } from "../../../ops/matrices.ts";
import {
  type AnyVector,
  allocate,
  allocateIntegers,
  box,
  characterVector,
  dimnamesOf,
  dimOf,
  integerVector,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  MAX_INTEGER,
  namesAttribute,
  shapeAttributes,
  typeName,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

function cellsOf(data: Value, call: Invocation): AnyVector {
  const cells = isObject(data) ? call.invoke("as.vector", [data]) : data;
  return isVector(cells) ? cells : call.fail(`'data' must be of a vector type, was '${typeName(cells)}'`);
}

function extentOf(value: Value, name: string, call: Invocation): number {
  if (!isNumeric(value) || value.length === 0) return call.fail("non-numeric matrix extent");
  const extent = Math.trunc(Number(value.at(0) ?? Number.NaN));
  if (!(extent <= MAX_INTEGER)) call.fail(`invalid '${name}' value (too large or NA)`);
  return extent < 0 ? call.fail(`invalid '${name}' value (< 0)`) : extent;
}

function labelled(array: AnyVector, dimnames: Value, call: Invocation): Value {
  return lengthOf(dimnames) === 0 ? array : setAttribute(array, "dimnames", dimnames, call, true);
}

function recyclingProblem(length: number, rows: number, columns: number): string | undefined {
  const size = rows * columns;
  if (length <= 1 || length === size) return undefined;
  if (size === 0) return "non-empty data for zero-extent matrix";
  if (size % length === 0) return undefined;
  for (const [extent, noun] of [
    [rows, "rows"],
    [columns, "columns"],
  ] as const) {
    if (Math.max(length, extent) % Math.min(length, extent) === 0) continue;
    return `data length [${length}] is not a sub-multiple or multiple of the number of ${noun} [${extent}]`;
  }
  return `data length differs from size of matrix: [${length} != ${rows} x ${columns}]`;
}

function rowMajorPositions(length: number, rows: number, columns: number): Int32Array {
  const positions = allocateIntegers(rows * columns);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) positions[row + column * rows] = (column + row * columns) % length;
  }
  return positions;
}

export const matrix = builtin("matrix(data = NA, nrow = 1, ncol = 1, byrow = FALSE, dimnames = NULL)", {
  help: "Arrange values in rows and columns.",
  args: {
    data: arg.any,
    nrow: arg.optional(arg.any),
    ncol: arg.optional(arg.any),
    byrow: arg.flag,
    dimnames: arg.any,
  },
  run({ data, nrow, ncol, byrow, dimnames }, call) {
    const cells = cellsOf(data, call);
    const across = (extent: number, name: string) => {
      if (extent === 0 && cells.length > 0) call.fail(`${name} = 0 for non-null data`);
      return Math.ceil(cells.length / extent) || 0;
    };
    const givenColumns = ncol && extentOf(ncol, "ncol", call);
    const rows = nrow ? extentOf(nrow, "nrow", call) : across(givenColumns ?? 1, "nc");
    const columns = givenColumns ?? (nrow ? across(rows, "nr") : 1);
    const problem = recyclingProblem(cells.length, rows, columns);
    if (problem) call.warn(problem);
    const result = byrow
      ? gather(cells, rowMajorPositions(cells.length, rows, columns))
      : recycled(cells, rows * columns);
    result.attributes = shapeAttributes([rows, columns]);
    return labelled(result, dimnames, call);
  },
});

export const array = builtin("array(data = NA, dim = length(data), dimnames = NULL)", {
  help: "Arrange values along any number of dimensions.",
  args: { data: arg.any, dim: arg.optional(arg.integer), dimnames: arg.any },
  run({ data, dim, dimnames }, call) {
    const cells = cellsOf(data, call);
    const extents = dim ?? integerVector([cells.length]);
    if (extents.length === 0) call.fail("'dim' cannot be of length 0");
    if (extents.toArray().includes(null)) call.fail("'dim' cannot be NA");
    if (extents.data.some((extent) => extent < 0)) call.fail("negative length vectors are not allowed");
    const result = recycled(
      cells,
      extents.data.reduce((size, extent) => size * extent, 1),
    );
    return labelled(setAttribute(result, "dim", extents, call, true) as AnyVector, dimnames, call);
  },
});

export const asMatrix = generic("as.matrix(x, ...)", "Turn an object into a matrix.");

function diagonalPositions(rows: number, columns: number): Int32Array {
  const positions = allocateIntegers(Math.min(rows, columns));
  for (let index = 0; index < positions.length; index++) positions[index] = index * (rows + 1);
  return positions;
}

function diagonalOf(x: AnyVector, keepNames: boolean): Value {
  const diagonal = gather(x, diagonalPositions(...extentsOf(x)));
  const [rowLabels, columnLabels] = [0, 1].map(
    (axis) => keepNames && dimnamesOf(x, axis)?.slice(0, diagonal.length),
  );
  const agree =
    rowLabels && columnLabels && identical(characterVector(rowLabels), characterVector(columnLabels));
  if (agree && diagonal.length > 0) diagonal.attributes = namesAttribute(rowLabels);
  return diagonal;
}

function diagonalMatrix(entries: AnyVector, rows: number, columns: number, call: Invocation): Value {
  if (entries.length === 0 && Math.min(rows, columns) > 0) call.fail("'x' must have positive length");
  const type = entries.type === "character" || entries.type === "list" ? "double" : entries.type;
  const result = allocate(type, rows * columns, shapeAttributes([rows, columns]));
  scatter(result, diagonalPositions(rows, columns), coerce(withAttributes(entries, null), type, call));
  return result;
}

export const diag = builtin("diag(x = 1, nrow, ncol, names = TRUE)", {
  help: "Take the diagonal of a matrix, or make a diagonal matrix.",
  args: {
    x: arg.optional(arg.vector),
    nrow: arg.optional(arg.any),
    ncol: arg.optional(arg.any),
    names: arg.flag,
  },
  run({ x, nrow, ncol, names }, call) {
    if (x && isMatrix(x)) {
      return nrow || ncol
        ? call.fail("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        : diagonalOf(x, names);
    }
    if (x && (dimOf(x)?.length ?? 1) > 1) call.fail("'x' is an array, but not one-dimensional.");
    const size = x?.length === 1 && !nrow && !ncol ? x : nrow;
    const entries = x && x !== size ? x : box(1);
    const rows = size ? extentOf(size, "nrow", call) : entries.length;
    const columns = ncol ? extentOf(ncol, "ncol", call) : rows;
    return diagonalMatrix(entries, rows, columns, call);
  },
});

export const positions = [".row", ".col"].map((name, axis) =>
  builtin(`${name}(dim)`, {
    help: `The ${axis === 0 ? "row" : "column"} number of each cell of a matrix of the given size.`,
    args: { dim: arg.integer },
    run({ dim }, call) {
      if (dim.length !== 2) call.fail("a matrix-like object is required as argument to 'row'/'col'");
      const [rows, columns] = dim.data;
      const numbers = allocateIntegers(rows * columns);
      for (let column = 0; column < columns; column++) {
        for (let row = 0; row < rows; row++) numbers[row + column * rows] = 1 + (axis === 0 ? row : column);
      }
      return integerVector(numbers, shapeAttributes(dim.data));
    },
  }),
);
