/** The k nearest rows of a matrix, by Euclidean distance, with ties kept. */

/** Squared distances within this ratio of each other are tied, as in GNU R's class package. */
const TIE = 1e-4;

function byRows(matrix: Float64Array, rows: number, width: number): Float64Array {
  const transposed = new Float64Array(matrix.length);
  for (let column = 0; column < width; column++)
    for (let row = 0; row < rows; row++) transposed[row * width + column] = matrix[column * rows + row];
  return transposed;
}

export class NeighbourSearch {
  /** After a search, the nearest rows in order of distance. */
  readonly rows: Int32Array;
  private readonly distances: Float64Array;
  private readonly cases: Float64Array;

  /** `matrix` is column-major. */
  constructor(
    matrix: Float64Array,
    private readonly size: number,
    width: number,
    private readonly k: number,
  ) {
    this.cases = byRows(matrix, size, width);
    this.rows = new Int32Array(size + k + 1);
    this.distances = new Float64Array(size + k + 1);
  }

  /** Gives how many of `rows` are neighbours: k, and any that tie with the last. */
  search(point: Float64Array, excluded = -1): number {
    const { cases, distances, size, k } = this;
    const width = point.length;
    let length = k;
    let bound = Infinity;
    distances.fill(Infinity, 0, k);
    for (let row = 0; row < size; row++) {
      let distance = 0;
      for (let column = 0, at = row * width; column < width; column++, at++) {
        const difference = point[column] - cases[at];
        distance += difference * difference;
      }
      if (distance > bound || row === excluded) continue;
      length = this.insert(row, distance, length);
      bound = distances[k - 1] * (1 + TIE);
    }
    if (!Number.isFinite(bound)) throw new RangeError("distances must be finite");
    let count = k;
    while (count < length && distances[count] <= bound) count++;
    return count;
  }

  /** How many of the last search's neighbours are clearly nearer than the kth. */
  untied(): number {
    const bound = this.distances[this.k - 1] * (1 - TIE);
    return this.distances.findIndex((distance) => distance >= bound);
  }

  /** The list grows only when what falls off its end ties exactly with the kth. Gives the new length. */
  private insert(row: number, distance: number, length: number): number {
    const { rows, distances } = this;
    let place = length;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      distances[place] = distances[place - 1];
      rows[place] = rows[place - 1];
    }
    distances[place] = distance;
    rows[place] = row;
    return distances[length] <= distances[this.k - 1] ? length + 1 : length;
  }
}
