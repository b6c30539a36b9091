// The step that divide and conquer shares between eigenvalues and singular values: finding the eigenvectors
// of a diagonal matrix plus zz', and taking them back to the bases of the halves (Gu and Eisenstat 1995).
import { Block } from "./block.ts";
import { type Dense, dense, isZero, UNIT_ROUNDOFF } from "./dense.ts";
import { givens, type Rotation } from "./rotations.ts";
import { addScaled, euclideanNorm, scaleVector } from "./vectors.ts";
import { kernels, reserve, type Scratch } from "./workspace.ts";

/** A diagonal entry, with its entry of z and its column in the bases. The largest should be about 1. */
export interface Pole {
  value: number;
  weight: number;
  readonly column: number;
}

export const NEGLIGIBLE = 64 * UNIT_ROUNDOFF;
const MOST_STEPS = 200;

/** Rotates two columns of each basis so that `kept` has all the weight of both. */
export function concentrate(kept: Pole, emptied: Pole, bases: readonly Dense[]): void {
  const rotation = givens(kept.weight, emptied.weight);
  for (const basis of bases) rotatePair(basis, kept.column, emptied.column, rotation);
  kept.weight = rotation.radius;
  emptied.weight = 0;
}

function rotatePair(
  { rows, values }: Dense,
  first: number,
  second: number,
  { cosine, sine }: Rotation,
): void {
  for (let i = first * rows, j = second * rows; i < (first + 1) * rows; i++, j++) {
    const held = values[i];
    values[i] = cosine * held + sine * values[j];
    values[j] = cosine * values[j] - sine * held;
  }
}

/** Sets aside the poles that are solutions already. The active ones increase, and none is near another. */
export function deflate(poles: Pole[], bases: readonly Dense[]): { active: Pole[]; settled: Pole[] } {
  const active: Pole[] = [];
  const settled: Pole[] = [];
  for (const pole of poles.sort((a, b) => a.value - b.value)) {
    const previous = active.at(-1);
    if (Math.abs(pole.weight) <= NEGLIGIBLE) settled.push(pole);
    else if (previous && pole.value - previous.value <= NEGLIGIBLE) {
      concentrate(pole, previous, bases);
      settled.push(previous);
      active[active.length - 1] = pole;
    } else active.push(pole);
  }
  return { active, settled };
}

/** 1 + sum(z^2 / (pole - root)) = 0. For singular values, the poles and roots in it are squares. */
class SecularEquation {
  private readonly values: Scratch;
  private readonly squares: Scratch;
  /** From each pole to the origin, which is the pole nearest the root: only such differences are accurate. */
  private readonly gaps: Scratch;
  private readonly spacings: Scratch;
  /** The sums of the terms on either side of the root, and their derivatives. */
  private readonly sums: Scratch;
  /** From each root, in a column, to each pole. */
  private readonly distances: Scratch;
  /** Löwner's formula for the squares of the z for which the roots found so far are exact. */
  private readonly products: Scratch;
  private origin = 0;

  constructor(
    private readonly poles: readonly Pole[],
    private readonly squared: boolean,
  ) {
    const size = poles.length;
    [this.values, this.squares, this.gaps, this.spacings, this.sums, this.products, this.distances] = reserve(
      size,
      size,
      size,
      size,
      4,
      size,
      size * size,
    );
    this.values.set(poles.map(({ value }) => value));
    this.squares.set(poles.map(({ weight }) => weight * weight));
    this.products.fill(1);
  }

  private measureFrom(pole: number, into: Scratch): void {
    kernels().measureGaps(into.length, this.values.address, this.values[pole], this.squared, into.address);
  }

  private moveOrigin(pole: number): void {
    this.origin = pole;
    this.measureFrom(pole, this.gaps);
  }

  private evaluate(root: number, offset: number): number {
    const { squares, gaps, sums } = this;
    const split = 8 * (root + 1);
    kernels().sumSecularTerms(root + 1, squares.address, gaps.address, offset, sums.address);
    kernels().sumSecularTerms(
      gaps.length - root - 1,
      squares.address + split,
      gaps.address + split,
      offset,
      sums.address + 16,
    );
    return 1 + sums[0] + sums[2];
  }

  /** The root of a model with only the two nearest poles that has the same value and slopes (Li 1993). */
  private improve(root: number, offset: number, value: number): number {
    const { gaps, sums } = this;
    if (root === gaps.length - 1) return (sums[1] * offset * offset) / (value + sums[1] * offset);
    const below = gaps[root] - offset;
    const above = gaps[root + 1] - offset;
    const belowWeight = sums[1] * below * below;
    const aboveWeight = sums[3] * above * above;
    const square = value - sums[1] * below - sums[3] * above;
    const linear = square * (gaps[root] + gaps[root + 1]) + belowWeight + aboveWeight;
    const constant = belowWeight * gaps[root + 1] + aboveWeight * gaps[root];
    const spread = Math.sqrt(Math.abs(linear * linear - 4 * square * constant));
    return linear > 0 ? (2 * constant) / (linear + spread) : (linear - spread) / (2 * square);
  }

  /** The offset from `origin` of the root that follows a pole. */
  private findOffset(root: number): number {
    const { gaps, sums } = this;
    const isLast = root === gaps.length - 1;
    this.moveOrigin(root);
    let offset = isLast ? 2 * this.squares.reduce((sum, square) => sum + square) : gaps[root + 1] / 2;
    let value = this.evaluate(root, offset);
    if (value < 0) {
      this.moveOrigin(root + 1);
      offset = -offset;
    }
    for (let step = 0, low = Math.min(offset, 0), high = Math.max(offset, 0); step < MOST_STEPS; step++) {
      if (Math.abs(value) <= 8 * UNIT_ROUNDOFF * (1 - sums[0] + sums[2])) break;
      if (value > 0) high = offset;
      else low = offset;
      const proposal = this.improve(root, offset, value);
      if (Math.min(Math.abs(proposal - offset), high - low) <= 4 * UNIT_ROUNDOFF * Math.abs(offset)) break;
      offset = proposal > low && proposal < high ? proposal : (low + high) / 2;
      value = this.evaluate(root, offset);
    }
    return offset;
  }

  /** To be called for each root in turn. */
  solve(root: number): number {
    const { gaps, spacings, distances, products } = this;
    const offset = this.findOffset(root);
    this.measureFrom(root, spacings);
    spacings[root] = -1;
    const column = distances.address + 8 * root * gaps.length;
    kernels().takeRoot(gaps.length, gaps.address, offset, spacings.address, column, products.address);
    const base = this.values[this.origin];
    return this.squared ? Math.sqrt(base * base + offset) : base + offset;
  }

  /** Using the z for which the computed roots are exact keeps the vectors orthogonal. */
  vectors(): Dense {
    const { poles, products: weights, distances } = this;
    const size = poles.length;
    for (let i = 0; i < size; i++) weights[i] = Math.sign(poles[i].weight) * Math.sqrt(weights[i]);
    for (let j = 0; j < size; j++)
      kernels().divideInto(size, weights.address, distances.address + 8 * j * size);
    return dense(size, size, distances.slice());
  }
}

/** The roots, and their vectors with no particular length. */
export function solveSecular(poles: readonly Pole[], squared: boolean): { roots: number[]; vectors: Dense } {
  const equation = new SecularEquation(poles, squared);
  return { roots: poles.map((_, root) => equation.solve(root)), vectors: equation.vectors() };
}

/**
 * Overwrites a basis with unit vectors that mix its active columns, followed by its settled ones. Most
 * columns are zero either above row `split` or from there on, which halves the product.
 */
export function recombine(
  basis: Dense,
  split: number,
  active: Pole[],
  mixing: Dense,
  settled: Pole[],
): Dense {
  const size = basis.rows;
  const count = active.length;
  const [cells, columns, shares, chosenColumns, chosenShares] = reserve(
    size * size,
    basis.values,
    mixing.values,
    size * count,
    count * count,
  );
  for (let start = 0; start < shares.length; start += count)
    scaleVector(count, 1 / euclideanNorm(count, shares, start), shares, start);
  for (const [top, rows] of [
    [0, split],
    [split, size - split],
  ]) {
    const used: number[] = [];
    for (let i = 0; i < count; i++) {
      const start = top + active[i].column * size;
      if (isZero(columns, start, rows)) continue;
      addScaled(rows, 1, columns, start, chosenColumns, rows * used.length);
      used.push(i);
    }
    selectRows(dense(count, count, shares), used, chosenShares);
    const half = new Block(cells, rows, count, size, top);
    half.addProduct(
      1,
      new Block(chosenColumns, rows, used.length),
      new Block(chosenShares, used.length, count),
    );
    chosenColumns.fill(0);
  }
  for (let k = 0; k < settled.length; k++)
    addScaled(size, 1, columns, settled[k].column * size, cells, (count + k) * size);
  basis.values.set(cells);
  return basis;
}

function selectRows({ rows, values }: Dense, chosen: readonly number[], into: Float64Array): void {
  for (let start = 0, cell = 0; start < values.length; start += rows) {
    for (let k = 0; k < chosen.length; k++) into[cell++] = values[start + chosen[k]];
  }
}
