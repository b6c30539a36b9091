/** A matrix of doubles, stored column by column as R stores it. */
export interface Dense {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** Half the gap between 1 and the next double: the largest relative error of one operation. */
export const UNIT_ROUNDOFF = Number.EPSILON / 2;

export function dense(
  rows: number,
  columns: number,
  values: Float64Array = new Float64Array(rows * columns),
): Dense {
  return { rows, columns, values };
}

/** Ones on the diagonal of a matrix that need not be square. */
export function identity(rows: number, columns = rows): Dense {
  const result = dense(rows, columns);
  for (let i = 0; i < Math.min(rows, columns); i++) result.values[i + i * rows] = 1;
  return result;
}

/** Columns are taken in bands, so that both matrices are passed through in runs that fill cache lines. */
const BAND = 128;

export function transposeInto(result: Float64Array, { rows, columns, values }: Dense): Float64Array {
  for (let start = 0; start < columns; start += BAND) {
    const end = Math.min(start + BAND, columns);
    for (let i = 0; i < rows; i++) {
      for (let j = start, to = start + i * columns, from = i + start * rows; j < end; j++, from += rows)
        result[to++] = values[from];
    }
  }
  return result;
}

export function transpose(matrix: Dense): Dense {
  return dense(matrix.columns, matrix.rows, transposeInto(new Float64Array(matrix.values.length), matrix));
}

/** The upper triangle of the leading `size` rows and columns, with zeros below it. */
export function upperTriangle({ rows, values }: Dense, size: number): Dense {
  const result = dense(size, size);
  const cells = result.values;
  for (let j = 0; j < size; j++) {
    for (let i = 0; i <= j; i++) cells[i + j * size] = values[i + j * rows];
  }
  return result;
}

export function selectColumns({ rows, values }: Dense, order: ArrayLike<number>): Dense {
  const result = dense(rows, order.length);
  for (let j = 0; j < order.length; j++) {
    result.values.set(values.subarray(order[j] * rows, (order[j] + 1) * rows), j * rows);
  }
  return result;
}

export function allFinite(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] - values[i] !== 0) return false;
  return true;
}

export function scaleRange(values: Float64Array, start: number, length: number, factor: number): void {
  for (let i = start; i < start + length; i++) values[i] *= factor;
}

export function swap(values: Float64Array | Int32Array, first: number, second: number): void {
  const held = values[first];
  values[first] = values[second];
  values[second] = held;
}

export function swapColumns({ rows, values }: Dense, first: number, second: number): void {
  for (let i = 0; i < rows; i++) swap(values, i + first * rows, i + second * rows);
}

/** The first position in [start, end) with the largest absolute value. */
export function largestPosition(values: Float64Array, start: number, end: number): number {
  let largest = start;
  for (let i = start + 1; i < end; i++) if (Math.abs(values[i]) > Math.abs(values[largest])) largest = i;
  return largest;
}

export function identityOrder(length: number): Int32Array {
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) order[i] = i;
  return order;
}

/** The magnitude of the first number with the sign of the second. */
export function withSign(magnitude: number, sign: number): number {
  return sign < 0 || Object.is(sign, -0) ? -Math.abs(magnitude) : Math.abs(magnitude);
}

/** Thrown when an iterative decomposition runs out of steps. */
export class ConvergenceError extends Error {}

/** Views of each column. */
export function columnViews({ rows, columns, values }: Dense): Float64Array[] {
  return Array.from({ length: columns }, (_, j) => values.subarray(j * rows, (j + 1) * rows));
}
