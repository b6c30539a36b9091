/** Between R's matrices and the plain ones of `numeric/linear`. */
import { type Dense, dense } from "../numeric/linear/dense.ts";
import {
  allocateDoubles,
  attributeOf,
  type ComplexVector,
  type Context,
  complexVector,
  type DoubleVector,
  dimOf,
  doubleVector,
  isList,
  lengthOf,
  listVector,
  NULL,
  shapeAttributes,
  type Value,
} from "../values/index.ts";
import { asDoubles, coerce } from "./coerce.ts";

export function isMatrix(x: Value): boolean {
  return dimOf(x)?.length === 2;
}

/** Rows and columns, counting anything but a matrix as one column. */
export function extentsOf(x: Value): [number, number] {
  const dim = dimOf(x);
  return dim?.length === 2 ? [dim[0], dim[1]] : [lengthOf(x), 1];
}

/** To read only: the values may be the vector's own storage. */
export function denseOf(x: Value, context: Context): Dense {
  const [rows, columns] = extentsOf(x);
  return dense(rows, columns, asDoubles(x, context));
}

/** One element of the dimnames, or NULL. */
export function marginOf(x: Value, axis: number): Value {
  const dimnames = attributeOf(x, "dimnames");
  return (isList(dimnames) && dimnames.data[axis]) || NULL;
}

/** The dimnames for these labels, which are NULL if both are. */
export function labelPair(rowLabels: Value, columnLabels: Value): Value {
  return rowLabels === NULL && columnLabels === NULL ? NULL : listVector([rowLabels, columnLabels]);
}

export function matrixOf({ rows, columns, values }: Dense, dimnames: Value = NULL): DoubleVector {
  return doubleVector(values, shapeAttributes([rows, columns], dimnames));
}

export function splitComplex(x: Value, context: Context): { real: Float64Array; imaginary: Float64Array } {
  const { data } = coerce(x, "complex", context);
  return {
    real: data.filter((_, cell) => cell % 2 === 0),
    imaginary: data.filter((_, cell) => cell % 2 === 1),
  };
}

export function complexMatrixOf(real: Dense, imaginary: Dense, dimnames: Value = NULL): ComplexVector {
  const parts = allocateDoubles(2 * real.values.length).map(
    (_, cell) => (cell % 2 ? imaginary : real).values[cell >> 1],
  );
  return complexVector(parts, shapeAttributes([real.rows, real.columns], dimnames));
}

/** The real matrix [A -B; B A], which acts on stacked real and imaginary parts as A + iB acts. */
export function realEmbedding(x: Value, context: Context): Dense {
  const [rows, columns] = extentsOf(x);
  const { real, imaginary } = splitComplex(x, context);
  const blocks = [
    [real, imaginary],
    [imaginary.map((value) => -value), real],
  ];
  const embedding = dense(2 * rows, 2 * columns);
  for (let column = 0; column < 2 * columns; column++) {
    const start = (column % columns) * rows;
    for (const [half, block] of blocks[Math.floor(column / columns)].entries()) {
      embedding.values.set(block.subarray(start, start + rows), (2 * column + half) * rows);
    }
  }
  return embedding;
}

/** The first `columns` columns of stacked real and imaginary parts, as a complex matrix. */
export function fromEmbedding(stacked: Dense, columns: number, dimnames: Value = NULL): ComplexVector {
  const rows = stacked.rows / 2;
  const half = (which: number) =>
    dense(
      rows,
      columns,
      stacked.values
        .subarray(0, 2 * rows * columns)
        .filter((_, cell) => Math.floor(cell / rows) % 2 === which),
    );
  return complexMatrixOf(half(0), half(1), dimnames);
}

/** Like `denseOf`, for routines that have no complex form. */
export function realMatrixOf(x: Value, context: Context): Dense {
  if (x.type === "complex") context.fail("complex matrices are not supported here in Rivet");
  return denseOf(x, context);
}
