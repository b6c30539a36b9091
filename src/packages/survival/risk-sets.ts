/** Sweeps over risk sets. Times are numbered from 1 across all strata, and a subject is at risk in (enter, exit]. */
import { arg, builtin } from "../../builtin/index.ts";
import { columnViews } from "../../numeric/linear/dense.ts";
import { denseOf } from "../../ops/matrices.ts";
import { doubleVector, namedList, shapeAttributes } from "../../values/index.ts";

const spans = { enter: arg.integer, exit: arg.integer, count: arg.count };

function subjectsAt(times: Int32Array, count: number): number[][] {
  const subjects = Array.from({ length: count + 1 }, (): number[] => []);
  for (let subject = 0; subject < times.length; subject++) subjects[times[subject]].push(subject);
  return subjects;
}

function totalsAt(times: Int32Array, count: number, values?: Float64Array): Float64Array {
  const totals = new Float64Array(count + 1);
  for (let subject = 0; subject < times.length; subject++)
    totals[times[subject]] += values ? values[subject] : 1;
  return totals;
}

export const riskSums = builtin(".riskSums(values, enter, exit, count)", {
  help: "Sum each column over the subjects at risk at each time.",
  args: { values: arg.double, ...spans },
  run({ values, enter, exit, count }, call) {
    const columns = columnViews(denseOf(values, call));
    const sums = new Float64Array(count * columns.length);
    const [joining, leaving] = [totalsAt(exit.data, count), totalsAt(enter.data, count)];
    for (const [index, column] of columns.entries()) {
      const [gained, lost] = [totalsAt(exit.data, count, column), totalsAt(enter.data, count, column)];
      for (let time = count, present = 0, sum = 0; time > 0; time--) {
        // Starting afresh keeps one stratum's rounding error out of the next.
        sum = (present === leaving[time] ? 0 : sum - lost[time]) + gained[time];
        present += joining[time] - leaving[time];
        sums[index * count + time - 1] = sum;
      }
    }
    return doubleVector(sums, shapeAttributes([count, columns.length]));
  },
});

export const spanSums = builtin(".spanSums(increments, enter, exit)", {
  help: "For each subject, sum each column over the times at which it is at risk.",
  args: { increments: arg.double, enter: arg.integer, exit: arg.integer },
  run({ increments, enter: { data: enter }, exit: { data: exit } }, call) {
    const columns = columnViews(denseOf(increments, call));
    const sums = new Float64Array(exit.length * columns.length);
    for (const [index, column] of columns.entries()) {
      const totals = new Float64Array(column.length + 1);
      for (let time = 0; time < column.length; time++) totals[time + 1] = totals[time] + column[time];
      for (let subject = 0; subject < exit.length; subject++)
        sums[index * exit.length + subject] = totals[exit[subject]] - totals[enter[subject]];
    }
    return doubleVector(sums, shapeAttributes([exit.length, columns.length]));
  },
});

/** The sum over all subsets of one size of the product of risks, with derivatives: Gail, Lubin and Rubinstein (1981). */
function subsetSums(members: Iterable<number>, size: number, risk: Float64Array, x: Float64Array[]) {
  const width = x.length;
  const sums = Array.from({ length: size + 1 }, () => new Float64Array(1 + width + width * width));
  sums[0][0] = 1;
  for (const subject of members) {
    for (let chosen = size; chosen > 0; chosen--) {
      const [sum, fewer, weight] = [sums[chosen], sums[chosen - 1], risk[subject]];
      sum[0] += weight * fewer[0];
      for (let i = 0; i < width; i++) {
        const first = fewer[1 + i] + x[i][subject] * fewer[0];
        sum[1 + i] += weight * first;
        for (let j = 0, at = 1 + width * (i + 1); j < width; j++, at++)
          sum[at] += weight * (fewer[at] + x[i][subject] * fewer[1 + j] + x[j][subject] * first);
      }
    }
  }
  return sums[size];
}

export const exactDenominators = builtin(".exactDenominators(x, risk, deaths, enter, exit, count)", {
  help: "The logarithm of the exact partial likelihood's denominator, with its derivatives.",
  args: { x: arg.double, risk: arg.double, deaths: arg.integer, ...spans },
  run({ x, risk, deaths, enter, exit, count }, call) {
    const columns = columnViews(denseOf(x, call));
    const width = columns.length;
    const [joining, leaving] = [subjectsAt(exit.data, count), subjectsAt(enter.data, count)];
    const [mean, information] = [new Float64Array(width), new Float64Array(width * width)];
    const present = new Set<number>();
    let logarithm = 0;
    for (let time = count; time > 0; time--) {
      for (const subject of leaving[time]) present.delete(subject);
      for (const subject of joining[time]) present.add(subject);
      if (deaths.data[time - 1] === 0) continue;
      call.checkpoint();
      const sums = subsetSums(present, deaths.data[time - 1], risk.data, columns);
      logarithm += Math.log(sums[0]);
      for (let i = 0; i < width; i++) {
        mean[i] += sums[1 + i] / sums[0];
        for (let j = 0; j < width; j++)
          information[i * width + j] +=
            sums[1 + width * (i + 1) + j] / sums[0] - (sums[1 + i] / sums[0]) * (sums[1 + j] / sums[0]);
      }
    }
    return namedList({
      logarithm,
      mean: doubleVector(mean),
      information: doubleVector(information, shapeAttributes([width, width])),
    });
  },
});

/** Weights by rank, in the tree of Fenwick (1994). */
class RankedWeights {
  private readonly tree: Float64Array;

  constructor(size: number) {
    this.tree = new Float64Array(size + 1);
  }

  add(rank: number, weight: number): void {
    for (let node = rank; node < this.tree.length; node += node & -node) this.tree[node] += weight;
  }

  private upTo(rank: number): number {
    let total = 0;
    for (let node = rank; node > 0; node -= node & -node) total += this.tree[node];
    return total;
  }

  /** The weight below, above and at a rank. */
  around(rank: number): [number, number, number] {
    const [below, through] = [this.upTo(rank - 1), this.upTo(rank)];
    return [below, this.upTo(this.tree.length - 1) - through, through - below];
  }
}

export const pairCounts = builtin(".pairCounts(rank, status, weights, enter, exit, count)", {
  help: "For each subject, the weight of its concordant, discordant and tied pairs.",
  args: { rank: arg.integer, status: arg.integer, weights: arg.double, ...spans },
  run({ rank: { data: ranks }, status, weights, enter, exit, count }) {
    const size = ranks.length;
    const [living, dead] = [new RankedWeights(size), new RankedWeights(size)];
    const [joining, leaving] = [subjectsAt(exit.data, count), subjectsAt(enter.data, count)];
    const counts = new Float64Array(3 * size);
    const credit = (subject: number, sign: number, ...pairs: number[]) => {
      for (let kind = 0; kind < 3; kind++) counts[kind * size + subject] += sign * pairs[kind];
    };
    // A subject outlives the deaths that are counted between its joining the sweep and its leaving it.
    const move = (subject: number, sign: number) => {
      const [below, above, tied] = dead.around(ranks[subject]);
      credit(subject, -sign, above, below, tied);
      living.add(ranks[subject], sign * weights.data[subject]);
    };
    for (let time = count; time >= 0; time--) {
      const deaths = joining[time].filter((subject) => status.data[subject] === 1);
      for (const subject of leaving[time]) move(subject, -1);
      for (const subject of joining[time]) if (status.data[subject] !== 1) move(subject, 1);
      for (const subject of deaths) credit(subject, 1, ...living.around(ranks[subject]));
      for (const subject of deaths) dead.add(ranks[subject], weights.data[subject]);
      for (const subject of deaths) move(subject, 1);
    }
    return doubleVector(counts, shapeAttributes([size, 3]));
  },
});
