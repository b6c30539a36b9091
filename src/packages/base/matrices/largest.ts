/** The search behind `max.col`. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { randomStream } from "../../../builtin/random-state.ts";
import { extentsOf } from "../../../ops/matrices.ts";
import { generate } from "../../../values/index.ts";

/** With random ties, entries within this share of the row's largest magnitude count as equal. */
const TIE_TOLERANCE = 1e-5;

function randomLargest(row: Float64Array, call: Invocation): number {
  let size = 0;
  for (let column = 0; column < row.length; column++)
    if (Number.isFinite(row[column])) size = Math.max(size, Math.abs(row[column]));
  const tolerance = TIE_TOLERANCE * size;
  let chosen = 0;
  for (let column = 1, leader = row[0], ties = 1; column < row.length; column++) {
    if (row[column] > leader + tolerance) {
      chosen = column;
      leader = row[column];
      ties = 1;
    } else if (row[column] >= leader - tolerance && ++ties * randomStream(call).uniform() < 1)
      chosen = column;
  }
  return chosen;
}

export const largestInRows = builtin(".largestInRows(x, ties)", {
  help: "The column of each row's largest entry.",
  args: { x: arg.double, ties: arg.choice("random", "first", "last") },
  run({ x, ties }, call) {
    const [rows, columns] = extentsOf(x);
    const { data } = x;
    const row = new Float64Array(columns);
    const takesLast = ties === "last";
    return generate("integer", rows, (index) => {
      let best = 0;
      for (let column = 0; column < columns; column++) {
        const value = data[index + column * rows];
        if (Number.isNaN(value)) return null;
        row[column] = value;
        if (value > row[best] || (takesLast && value === row[best])) best = column;
      }
      return columns === 0 ? null : 1 + (ties === "random" ? randomLargest(row, call) : best);
    });
  },
});
