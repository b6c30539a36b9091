/** Random tables of counts. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { randomStream } from "../../../builtin/random-state.ts";
import { contingencyTableSampler, drawMultinomial } from "../../../numeric/random/multivariate.ts";
import {
  allocate,
  attributeOf,
  generate,
  type IntegerVector,
  listVector,
  NULL,
  shapeAttributes,
} from "../../../values/index.ts";

export const rmultinom = builtin("rmultinom(n, size, prob)", {
  help: "Random multinomial counts, one column for each draw.",
  args: { n: arg.count, size: arg.count, prob: arg.double },
  run({ n, size, prob }, call) {
    let total = 0;
    for (const weight of prob.data) {
      if (!Number.isFinite(weight)) call.fail("NA in probability vector");
      if (weight < 0) call.fail("negative probability");
      total += weight;
    }
    if (total === 0) call.fail("no positive probabilities");
    const chances = prob.data.map((weight) => weight / total);
    const cells = chances.length;
    const tableLabels = attributeOf(prob, "dimnames");
    const labels =
      tableLabels.type === "list" && tableLabels.length === 1
        ? tableLabels.data[0]
        : attributeOf(prob, "names");
    const counts = allocate(
      "integer",
      cells * n,
      shapeAttributes([cells, n], labels === NULL ? NULL : listVector([labels, NULL])),
    );
    const stream = randomStream(call);
    for (let draw = 0; draw < n; draw++)
      drawMultinomial(stream, size, chances, counts.data.subarray(draw * cells, (draw + 1) * cells));
    return counts;
  },
});

function marginTotal(margin: IntegerVector, name: string, call: Invocation): number {
  if (margin.length < 2 || margin.data.some((count) => count < 0)) call.fail(`invalid argument '${name}'`);
  return margin.data.reduce((total, count) => total + count, 0);
}

export const r2dtable = builtin("r2dtable(n, r, c)", {
  help: "Random two-way tables with the given margins.",
  args: { n: arg.count, r: arg.integer, c: arg.integer },
  run({ n, r, c }, call) {
    if (marginTotal(r, "r", call) !== marginTotal(c, "c", call))
      call.fail("arguments 'r' and 'c' must have the same sums");
    const fill = contingencyTableSampler(r.data, c.data);
    const shape = shapeAttributes([r.length, c.length]);
    const stream = randomStream(call);
    return generate("list", n, () => {
      const table = allocate("integer", r.length * c.length, shape);
      fill(stream, table.data);
      return table;
    });
  },
});
