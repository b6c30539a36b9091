// Singular vectors of a bidiagonal matrix by divide and conquer (Gu and Eisenstat 1995). The sizes of the
// parts, and the negative first entry of each merged left vector, are LAPACK's, since they decide the signs.
import { type Bidiagonal, bidiagonalSVD, inDecreasingOrder, type SVD } from "./bidiagonal-svd.ts";
import { blockDiagonal, type Dense, dense } from "./dense.ts";
import { givens, type Rotation } from "./rotations.ts";
import { concentrate, deflate, NEGLIGIBLE, type Pole, recombine, solveSecular } from "./secular.ts";

const LARGEST_UNDIVIDED = 25;

/** Overwrites `matrix`. Without vectors, `left` and `right` have no rows. */
export function solveUpper(matrix: Bidiagonal, withVectors: boolean): SVD {
  const isDivided = withVectors && matrix.diagonal.length > LARGEST_UNDIVIDED;
  return isDivided ? inDecreasingOrder(divide(matrix)) : bidiagonalSVD(matrix, withVectors);
}

export function solveLower(matrix: Bidiagonal, withVectors: boolean): SVD {
  const rotations = changeSide(matrix);
  const result = solveUpper(matrix, withVectors);
  rotateBack(result.left, rotations);
  return result;
}

/** Rotates the off-diagonal to the other side of the diagonal. An entry beyond the square disappears. */
function changeSide({ diagonal, offDiagonal }: Bidiagonal): Rotation[] {
  return Array.from(offDiagonal, (entry, i) => {
    const rotation = givens(diagonal[i], entry);
    diagonal[i] = rotation.radius;
    if (i + 1 < diagonal.length) {
      offDiagonal[i] = rotation.sine * diagonal[i + 1];
      diagonal[i + 1] *= rotation.cosine;
    }
    return rotation;
  });
}

function rotateBack({ rows, values }: Dense, rotations: readonly Rotation[]): void {
  for (let start = 0; start < values.length; start += rows) {
    for (let i = rows - 2; i >= 0; i--) {
      const { cosine, sine } = rotations[i];
      const upper = values[start + i];
      values[start + i] = cosine * upper - sine * values[start + i + 1];
      values[start + i + 1] = sine * upper + cosine * values[start + i + 1];
    }
  }
}

/** For a matrix with one more column than rows. The last right vector is the one that it takes to zero. */
function solveWide(matrix: Bidiagonal): SVD {
  const { diagonal, offDiagonal } = matrix;
  const rotations = changeSide(matrix);
  const square = solveLower({ diagonal, offDiagonal: offDiagonal.subarray(0, -1) }, true);
  const right = blockDiagonal(square.right, dense(0, 0), diagonal.length + 1);
  rotateBack(right, rotations);
  return { ...square, right };
}

/** The matrix is square or has one more column. The values come in no particular order. */
function divide(matrix: Bidiagonal): SVD {
  const { diagonal, offDiagonal } = matrix;
  const rows = diagonal.length;
  const columns = offDiagonal.length + 1;
  if (rows <= LARGEST_UNDIVIDED) return columns > rows ? solveWide(matrix) : bidiagonalSVD(matrix, true);
  const middle = rows >> 1;
  const solvePart = (start: number, end?: number) =>
    divide({ diagonal: diagonal.subarray(start, end), offDiagonal: offDiagonal.subarray(start, end) });
  const [upper, lower] = [solvePart(0, middle), solvePart(middle + 1)];
  const halves = {
    values: Float64Array.of(...upper.values, 0, ...lower.values),
    left: blockDiagonal(upper.left, lower.left, rows),
    right: blockDiagonal(upper.right, lower.right, columns),
  };
  return merge(halves, middle, diagonal[middle], offDiagonal[middle]);
}

/** Adds to the decomposition of the halves the row that joins them, which has two entries. */
function merge({ values, left, right }: SVD, middle: number, onDiagonal: number, beside: number): SVD {
  const unit = Math.max(Math.abs(onDiagonal), Math.abs(beside), ...values);
  if (unit === 0) return { values, left, right };
  const poles = Array.from({ length: right.columns }, (_, column) => {
    const cell = middle + column * right.rows;
    const weight = (onDiagonal / unit) * right.values[cell] + (beside / unit) * right.values[cell + 1];
    return { value: (values[column] ?? 0) / unit, weight, column };
  });
  const beyond = poles.splice(values.length);
  const [joint] = poles.splice(middle, 1);
  for (const pole of beyond) concentrate(joint, pole, [right]);
  const { active, settled } = deflate(poles, [left, right]);
  // The pole at zero cannot be set aside, so it is given some weight and some room.
  if (Math.abs(joint.weight) < NEGLIGIBLE) joint.weight = NEGLIGIBLE;
  if (active.length > 0) active[0].value = Math.max(active[0].value, NEGLIGIBLE / 2);
  active.unshift(joint);
  const { roots, vectors } = solveSecular(active, true);
  return {
    values: Float64Array.from([...roots, ...settled.map(({ value }) => value)], (value) => value * unit),
    right: recombine(right, middle + 1, active, vectors, [...settled, ...beyond]),
    left: recombine(left, middle + 1, active, turnIntoLeftVectors(vectors, active), settled),
  };
}

function turnIntoLeftVectors(vectors: Dense, poles: readonly Pole[]): Dense {
  const { rows, values } = vectors;
  const factors = Float64Array.from(poles, ({ value }) => value);
  for (let start = 0; start < values.length; start += rows) {
    values[start] = -1;
    for (let i = 1; i < rows; i++) values[start + i] *= factors[i];
  }
  return vectors;
}
