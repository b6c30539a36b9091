// The step that divide and conquer shares between eigenvalues and singular values: finding the eigenvectors of
// a diagonal matrix plus zz', and taking them back to the bases of the halves (Gu and Eisenstat 1995).
import { Block } from "./block.ts";
import { type Dense, dense, UNIT_ROUNDOFF } from "./dense.ts";
import { givens, type Rotation } from "./rotations.ts";
import { euclideanNorm, scaleVector } from "./vectors.ts";
import { reserve } from "./workspace.ts";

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
  readonly values: Float64Array;
  readonly squares: Float64Array;
  /** From each pole to the origin, which is the pole nearest the root: only such differences are accurate. */
  readonly gaps: Float64Array;
  /** The sums of the terms on either side of the root, and their derivatives. */
  private readonly sums = new Float64Array(4);
  origin = 0;

  constructor(
    poles: readonly Pole[],
    private readonly squared: boolean,
  ) {
    this.values = Float64Array.from(poles, ({ value }) => value);
    this.squares = Float64Array.from(poles, ({ weight }) => weight * weight);
    this.gaps = new Float64Array(poles.length);
  }

  measureFrom(origin: number): void {
    const { values, gaps, squared } = this;
    const base = values[origin];
    for (let i = 0; i < gaps.length; i++) gaps[i] = (values[i] - base) * (squared ? values[i] + base : 1);
    this.origin = origin;
  }

  private addTerms(start: number, end: number, offset: number, slot: number): void {
    const { gaps, squares } = this;
    let sum = 0;
    let slope = 0;
    for (let i = start; i < end; i++) {
      const reciprocal = 1 / (gaps[i] - offset);
      const term = squares[i] * reciprocal;
      sum += term;
      slope += term * reciprocal;
    }
    this.sums[slot] = sum;
    this.sums[slot + 1] = slope;
  }

  private evaluate(root: number, offset: number): number {
    this.addTerms(0, root + 1, offset, 0);
    this.addTerms(root + 1, this.gaps.length, offset, 2);
    return 1 + this.sums[0] + this.sums[2];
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
  solve(root: number): number {
    const { gaps, sums } = this;
    const isLast = root === gaps.length - 1;
    this.measureFrom(root);
    let offset = isLast ? 2 * this.squares.reduce((sum, square) => sum + square) : gaps[root + 1] / 2;
    let value = this.evaluate(root, offset);
    if (value < 0) {
      this.measureFrom(root + 1);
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
}

/**
 * The roots, and their vectors with no particular length. These come from the z for which the computed roots
 * are exact (Löwner's formula), which keeps them orthogonal.
 */
export function solveSecular(poles: readonly Pole[], squared: boolean): { roots: number[]; vectors: Dense } {
  const size = poles.length;
  const equation = new SecularEquation(poles, squared);
  const { values } = dense(size, size);
  const products = new Float64Array(size).fill(1);
  const roots = poles.map((_, root) => {
    const offset = equation.solve(root);
    const { gaps, origin } = equation;
    const base = poles[origin].value;
    for (let i = 0; i < size; i++) values[i + root * size] = gaps[i] - offset;
    if (origin !== root) equation.measureFrom(root);
    for (let i = 0; i < size; i++) products[i] *= values[i + root * size] / (i === root ? -1 : gaps[i]);
    return squared ? Math.sqrt(base * base + offset) : base + offset;
  });
  const weights = products.map((product, i) => Math.sign(poles[i].weight) * Math.sqrt(product));
  for (let start = 0; start < values.length; start += size) {
    for (let i = 0; i < size; i++) values[start + i] = weights[i] / values[start + i];
  }
  return { roots, vectors: dense(size, size, values) };
}

/**
 * Overwrites a basis with unit vectors that mix its active columns, followed by its settled ones. Most columns
 * are zero either above row `split` or from there on, which halves the product.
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
  const [cells, shares, chosenShares, chosenColumns] = reserve(
    size * size,
    mixing.values,
    count * count,
    size * count,
  );
  for (let start = 0; start < shares.length; start += count)
    scaleVector(count, 1 / euclideanNorm(count, shares, start), shares, start);
  const result = new Block(cells, size, size);
  for (const [top, rows] of [
    [0, split],
    [split, size - split],
  ]) {
    const used = active.flatMap(({ column }, i) =>
      isZero(basis.values, top + column * size, rows) ? [] : [i],
    );
    const left = new Block(chosenColumns, rows, used.length);
    for (const [k, i] of used.entries()) left.part(0, k, rows, 1).load(basis, top, active[i].column);
    selectRows(dense(count, count, shares), used, chosenShares);
    result.part(top, 0, rows, count).addProduct(1, left, new Block(chosenShares, used.length, count));
  }
  for (const [k, { column }] of settled.entries()) result.part(0, count + k, size, 1).load(basis, 0, column);
  basis.values.set(cells);
  return basis;
}

function isZero(values: Float64Array, start: number, length: number): boolean {
  for (let i = start; i < start + length; i++) if (values[i] !== 0) return false;
  return true;
}

function selectRows({ rows, values }: Dense, chosen: readonly number[], into: Float64Array): void {
  for (let start = 0, cell = 0; start < values.length; start += rows) {
    for (let k = 0; k < chosen.length; k++) into[cell++] = values[start + chosen[k]];
  }
}
