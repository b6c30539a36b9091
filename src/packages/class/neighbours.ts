/** Votes and averages among nearest neighbours. caret uses these too. */
import { arg, builtin, type Invocation, invalidArgument } from "../../builtin/index.ts";
import { randomStream } from "../../builtin/random-state.ts";
import { NeighbourSearch } from "../../numeric/neighbours.ts";
import type { RandomStream } from "../../numeric/random/stream.ts";
import {
  allocateDoubles,
  type DoubleVector,
  dimOf,
  doubleVector,
  generate,
  namedList,
  shapeAttributes,
} from "../../values/index.ts";

interface Problem {
  readonly train: DoubleVector;
  /** Without it, each training case is left out in turn. */
  readonly test: DoubleVector | undefined;
  readonly k: number;
  readonly "use.all": boolean;
}

const problemReaders = {
  train: arg.double,
  test: arg.nullable(arg.double),
  k: arg.count,
  "use.all": arg.flag,
};

/** Leaves exactly k neighbours, choosing among the tied ones by reservoir sampling (Vitter 1985). */
function dropTies(search: NeighbourSearch, count: number, k: number, stream: RandomStream): number {
  const untied = search.untied();
  const needed = k - untied;
  for (let index = k; needed > 1 && index < count; index++) {
    if ((index - untied + 1) * stream.uniform() < needed)
      search.rows[untied + Math.floor(stream.uniform() * needed)] = search.rows[index];
  }
  return k;
}

function shapeOf(matrix: DoubleVector, call: Invocation): Int32Array {
  const dim = dimOf(matrix);
  if (dim?.length !== 2) return call.fail("'train' and 'test' must be matrices");
  return matrix.data.every(Number.isFinite) ? dim : call.fail("NA/NaN/Inf in the predictors");
}

/** Checks the problem, and gives the number of test cases and a function that finds one's neighbours. */
function prepare({ train, test, k, "use.all": useAll }: Problem, outcomes: number, call: Invocation) {
  const [size, width] = shapeOf(train, call);
  const [cases, testWidth] = shapeOf(test ?? train, call);
  if (testWidth !== width) call.fail("dims of 'test' and 'train' differ");
  if (outcomes !== size) call.fail("'train' and 'class' have different lengths");
  if (k < 1 || k > (test ? size : size - 1)) call.fail(invalidArgument("k"));
  const search = new NeighbourSearch(train.data, size, width, k);
  const points = (test ?? train).data;
  const point = new Float64Array(width);
  const neighboursOf = (index: number) => {
    call.checkpoint();
    for (let column = 0; column < width; column++) point[column] = points[column * cases + index];
    const count = search.search(point, test ? -1 : index);
    return search.rows.subarray(0, useAll ? count : dropTies(search, count, k, randomStream(call)));
  };
  return { cases, neighboursOf };
}

/** GNU R draws a number at every tie with the lead so far, even a tie at no votes. */
function elect(votes: Int32Array, threshold: number, quorum: number, stream: RandomStream): number | null {
  let winner = null;
  let most = threshold;
  let tied = 1;
  for (let index = 0; index < votes.length; index++) {
    if (votes[index] > most) {
      most = votes[index];
      winner = index + 1;
      tied = 1;
    } else if (votes[index] === most && most >= quorum && stream.uniform() * ++tied < 1) winner = index + 1;
  }
  return winner;
}

export const pollNeighbours = builtin(".pollNeighbours(train, test, codes, classes, k, l, use.all)", {
  help: "For each test case, the winning class and every class's share of the neighbours.",
  args: { ...problemReaders, codes: arg.integer, classes: arg.count, l: arg.wholeNumber },
  run(problem, call) {
    const { codes, classes, k, l } = problem;
    const { cases, neighboursOf } = prepare(problem, codes.length, call);
    const shares = allocateDoubles(cases * classes);
    const votes = new Int32Array(classes);
    const stream = randomStream(call);
    const winners = Array.from({ length: cases }, (_, index) => {
      const neighbours = neighboursOf(index);
      votes.fill(0);
      for (const row of neighbours) votes[codes.data[row] - 1]++;
      for (let code = 0; code < classes; code++)
        shares[code * cases + index] = votes[code] / neighbours.length;
      return elect(votes, l > 0 ? l - 1 + neighbours.length - k : 0, l, stream);
    });
    return namedList({
      winners: generate("integer", cases, (index) => winners[index]),
      shares: doubleVector(shares, shapeAttributes([cases, classes])),
    });
  },
});

export const averageNeighbours = builtin(".averageNeighbours(train, test, y, k, use.all)", {
  help: "For each test case, the mean outcome of its neighbours.",
  args: { ...problemReaders, y: arg.double },
  run(problem, call) {
    const outcomes = problem.y.data;
    const { cases, neighboursOf } = prepare(problem, outcomes.length, call);
    return generate("double", cases, (index) => {
      const neighbours = neighboursOf(index);
      return neighbours.reduce((sum, row) => sum + outcomes[row], 0) / neighbours.length;
    });
  },
});
