/** A matrix of doubles, stored column by column as R stores it. */
export interface Dense {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** Half the gap between 1 and the next double: the largest relative error of one operation. */
export const UNIT_ROUNDOFF = Number.EPSILON / 2;

/** Beside entries near 1, anything smaller than this is rounding error whose square would underflow. */
export const UNDERFLOWING = 1e-150;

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
    let i = 0;
    for (; i + 3 < rows; i += 4) {
      for (
        let j = start, to = start + i * columns, from = i + start * rows;
        j < end;
        j++, to++, from += rows
      ) {
        result[to] = values[from];
        result[to + columns] = values[from + 1];
        result[to + 2 * columns] = values[from + 2];
        result[to + 3 * columns] = values[from + 3];
      }
    }
    for (; i < rows; i++) for (let j = start; j < end; j++) result[j + i * columns] = values[i + j * rows];
  }
  return result;
}

export function mirrorUpperTriangle({ rows: size, values }: Dense): void {
  for (let j = 0; j < size; j++)
    for (let i = j + 1; i < size; i++) values[i + j * size] = values[j + i * size];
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

/** The two matrices at the corners of a square, with ones on whatever diagonal lies between them. */
export function blockDiagonal(upper: Dense, lower: Dense, size: number): Dense {
  const { values } = dense(size, size);
  const corner = size - lower.rows;
  for (let j = 0; j < size; j++) {
    const [half, first] = j < corner ? [upper, 0] : [lower, corner];
    const start = (j - first) * half.rows;
    if (j - first < half.rows) values.set(half.values.subarray(start, start + half.rows), first + j * size);
    else values[j + j * size] = 1;
  }
  return dense(size, size, values);
}

export function selectColumns({ rows, values }: Dense, order: ArrayLike<number>): Dense {
  const result = dense(rows, order.length);
  for (let j = 0; j < order.length; j++) {
    result.values.set(values.subarray(order[j] * rows, (order[j] + 1) * rows), j * rows);
  }
  return result;
}

/** A power of two near the largest magnitude. Dividing by it rounds nothing, and makes squares safe. */
export function magnitudeOf(values: Float64Array): number {
  const largest = Math.abs(values[largestPosition(values, 0, values.length)]);
  return largest > 0 ? 2 ** Math.max(Math.floor(Math.log2(largest)) - 1, -1022) : 1;
}

export function isZero(values: Float64Array, start: number, length: number): boolean {
  for (let i = start; i < start + length; i++) if (values[i] !== 0) return false;
  return true;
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
  let size = Math.abs(values[start]);
  for (let i = start + 1; i < end; i++) {
    if (!(Math.abs(values[i]) > size)) continue;
    largest = i;
    size = Math.abs(values[i]);
  }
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

export const NO_CONVERGENCE = "the decomposition did not converge";

/** Views of each column. */
export function columnViews({ rows, columns, values }: Dense): Float64Array[] {
  return Array.from({ length: columns }, (_, j) => values.subarray(j * rows, (j + 1) * rows));
}
