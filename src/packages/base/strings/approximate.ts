import { arg, builtin } from "../../../builtin/index.ts";
import { align } from "../../../text/edit-distance.ts";
import { characterVector, doubleVector, integerVector, namedList } from "../../../values/index.ts";

export const alignStrings = builtin(".alignStrings(source, target, costs, partial)", {
  help: "The cheapest edits that turn each source into each target.",
  args: { source: arg.character, target: arg.character, costs: arg.double, partial: arg.flag },
  run({ source, target, costs, partial }, call) {
    const [insertions, deletions, substitutions] = costs.data;
    const alignments = target.data.flatMap((to, index) => {
      if (index % 100 === 99) call.checkpoint();
      return source.data.map((from) =>
        from === null || to === null
          ? null
          : align(from, to, { insertions, deletions, substitutions }, partial),
      );
    });
    return namedList({
      cost: doubleVector(alignments.map((each) => each?.cost ?? null)),
      steps: characterVector(alignments.map((each) => each?.steps ?? null)),
      first: integerVector(alignments.map((each) => each && each.start + 1)),
      last: integerVector(alignments.map((each) => each?.end ?? null)),
    });
  },
});
