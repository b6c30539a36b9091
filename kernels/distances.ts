import { multiplyAdd, storeFour } from "./vectors";

/**
 * Distances from one row of a matrix to the `count` rows after it, each summed in the order of the
 * columns. Rows go eight at a time, so both arrays need that much room beyond their ends.
 */
export function euclideanDistances(count: i32, columns: i32, row: usize, stride: i32, into: usize): void {
  for (let ahead: usize = 8; count > 0; count -= 8, ahead += 64, into += 64) {
    let first = f64x2.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let k = 0, cell = row; k < columns; k++, cell += 8 * stride) {
      const origin = v128.load64_splat(cell);
      first = addSquare(first, f64x2.sub(v128.load(cell + ahead), origin));
      second = addSquare(second, f64x2.sub(v128.load(cell + ahead, 16), origin));
      third = addSquare(third, f64x2.sub(v128.load(cell + ahead, 32), origin));
      fourth = addSquare(fourth, f64x2.sub(v128.load(cell + ahead, 48), origin));
    }
    storeFour(into, f64x2.sqrt(first), f64x2.sqrt(second));
    storeFour(into + 32, f64x2.sqrt(third), f64x2.sqrt(fourth));
  }
}

@inline
function addSquare(sum: v128, gap: v128): v128 {
  return multiplyAdd(sum, gap, gap);
}
