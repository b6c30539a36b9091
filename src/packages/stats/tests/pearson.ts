/** Pearson's chi-squared statistic, for `chisq.test` and `prop.test`. */
import { arg, builtin } from "../../../builtin/index.ts";
import { probabilityAt } from "../../../numeric/distributions/distribution.ts";
import { chiSquared } from "../../../numeric/distributions/gamma-family.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { sum } from "../../../numeric/summation.ts";
import {
  allocateDoubles,
  dimOf,
  doubleVector,
  generate,
  namedList,
  onlyNames,
} from "../../../values/index.ts";
import { labelled } from "./results.ts";

/** The approximation is doubtful if any expected count is below this. */
const FEW = 5;

/** Yates's correction shrinks every gap by `correction`. */
export function pearsonStatistic(
  observed: Float64Array,
  expected: Float64Array,
  correction: number,
  df: number,
) {
  const terms = allocateDoubles(observed.length);
  let isSparse = false;
  for (let cell = 0; cell < terms.length; cell++) {
    const gap = Math.abs(observed[cell] - expected[cell]) - correction;
    terms[cell] = (gap * gap) / expected[cell];
    isSparse ||= expected[cell] < FEW;
  }
  const statistic = sum(terms);
  const p = Number.isNaN(statistic) ? NaN : probabilityAt(chiSquared, statistic, Tail.UPPER, df, 0, 0);
  return { statistic, p, isSparse };
}

/** A half, unless that would overshoot. */
export function yatesCorrection(observed: Float64Array, expected: Float64Array): number {
  let correction = 0.5;
  for (let cell = 0; cell < observed.length; cell++)
    correction = Math.min(correction, Math.abs(observed[cell] - expected[cell]));
  return correction;
}

/** The mean and variance of each count under the null hypothesis. */
function independence(counts: Float64Array, rows: number) {
  const columns = counts.length / rows;
  const rowTotals = allocateDoubles(rows);
  const columnTotals = allocateDoubles(columns);
  for (let cell = 0; cell < counts.length; cell++) {
    rowTotals[cell % rows] += counts[cell];
    columnTotals[Math.floor(cell / rows)] += counts[cell];
  }
  const total = sum(counts);
  const expected = allocateDoubles(counts.length);
  const variances = allocateDoubles(counts.length);
  for (let cell = 0; cell < counts.length; cell++) {
    const inRow = rowTotals[cell % rows];
    const inColumn = columnTotals[Math.floor(cell / rows)];
    expected[cell] = (inRow * inColumn) / total;
    variances[cell] = expected[cell] * ((1 - inRow / total) * (1 - inColumn / total));
  }
  return { expected, variances, df: (rows - 1) * (columns - 1) };
}

function multinomial(counts: Float64Array, chances: Float64Array) {
  const total = sum(counts);
  return {
    expected: chances.map((chance) => total * chance),
    variances: chances.map((chance) => total * chance * (1 - chance)),
    df: counts.length - 1,
  };
}

export const pearsonTest = builtin(".pearsonTest(x, p, correct)", {
  help: "Test counts against given probabilities or, with none, test a matrix of them for independence.",
  args: { x: arg.double, p: arg.nullable(arg.double), correct: arg.flag },
  run({ x, p, correct }) {
    const counts = x.data;
    const { expected, variances, df } = p
      ? multinomial(counts, p.data)
      : independence(counts, dimOf(x)?.[0] ?? 1);
    const correction = correct && !p && df === 1 ? yatesCorrection(counts, expected) : 0;
    const fit = pearsonStatistic(counts, expected, correction, df);
    const scaledGaps = (squares: Float64Array) =>
      generate(
        "double",
        counts.length,
        (cell) => (counts[cell] - expected[cell]) / Math.sqrt(squares[cell]),
        x.attributes,
      );
    return namedList({
      statistic: labelled("X-squared", fit.statistic),
      parameter: labelled("df", df, p ? "double" : "integer"),
      "p.value": fit.p,
      corrected: correction > 0,
      sparse: fit.isSparse,
      expected: doubleVector(expected, p ? onlyNames(x) : (x.attributes?.only("dim", "dimnames") ?? null)),
      residuals: scaledGaps(expected),
      stdres: scaledGaps(variances),
    });
  },
});
