/** Null distributions that the exact tests enumerate. */
import { arg, builtin } from "../../../builtin/index.ts";
import { fisherExactProbability } from "../../../numeric/exact-tests/fisher-network.ts";
import { kolmogorovProbability, smirnovProbability } from "../../../numeric/exact-tests/kolmogorov.ts";

export const exactTests = [
  builtin(".fisherExact(cells, rows, columns)", {
    help: "The p-value of Fisher's exact test for a table with these margins.",
    args: { cells: arg.integer, rows: arg.integer, columns: arg.integer },
    run: ({ cells, rows, columns }, call) =>
      fisherExactProbability([...cells.data], [...rows.data], [...columns.data], () => call.checkpoint()),
  }),
  builtin(".kolmogorovProbability(distance, size)", {
    help: "The distribution function of the two-sided one-sample Kolmogorov-Smirnov statistic.",
    args: { distance: arg.number, size: arg.count },
    run: ({ distance, size }) => kolmogorovProbability(distance, size),
  }),
  builtin(".smirnovProbability(distance, sizes, ends, two.sided, lower.tail)", {
    help: "The distribution function of the two-sample Kolmogorov-Smirnov statistic.",
    args: {
      distance: arg.number,
      sizes: arg.integer,
      ends: arg.logical,
      "two.sided": arg.flag,
      "lower.tail": arg.flag,
    },
    run({ distance, sizes, ends, "two.sided": twoSided, "lower.tail": lower }) {
      const isStepEnd = (count: number) => ends.data[count - 1] === 1;
      return smirnovProbability(
        distance,
        { sizes: [sizes.data[0], sizes.data[1]], twoSided, isStepEnd },
        lower,
      );
    },
  }),
];
