import { addScaled, dot } from "./vectors";

// Columns solved side by side, so that one's division overlaps the others' work.
const COLUMNS_TOGETHER = 8;

/** Solves a triangular system in place for each column of `x`. See `Triangle` for the flags. */
export function substitute(
  size: i32, matrix: usize, stride: i32,
  upper: bool, transposed: bool, unitDiagonal: bool, byReciprocals: bool,
  columns: i32, x: usize, xStride: i32,
): void {
  for (; columns > 0; columns -= COLUMNS_TOGETHER, x += 8 * COLUMNS_TOGETHER * xStride) {
    for (let step = 0; step < size; step++) {
      const j = upper == transposed ? step : size - 1 - step;
      const first = upper ? 0 : j + 1;
      const length = upper ? j : size - first;
      const line = matrix + 8 * (first + j * stride);
      const pivot = unitDiagonal ? 1 : load<f64>(matrix + 8 * (j + j * stride));
      const reciprocal = 1 / pivot;
      for (let k = min(columns, COLUMNS_TOGETHER), column = x; k > 0; k--, column += 8 * xStride) {
        let unknown = load<f64>(column + 8 * j);
        if (transposed) unknown -= dot(length, line, column + 8 * first);
        if (unknown != 0) unknown = byReciprocals ? unknown * reciprocal : unknown / pivot;
        store<f64>(column + 8 * j, unknown);
        if (!transposed && unknown != 0) addScaled(length, -unknown, line, column + 8 * first);
      }
    }
  }
}
