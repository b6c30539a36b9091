/** Operators on factors: labels can be equal, and the levels of an ordered factor can be compared. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { identical } from "../../../ops/identical.ts";
import {
  gather,
  gatherIntegers,
  oneBased,
  recycledPositions,
  zeroBased,
} from "../../../ops/indexing/gather.ts";
import { matchValues } from "../../../ops/matching.ts";
import { COMPARISON_OPERATORS, type ComparisonOperator, compare } from "../../../ops/operators/comparison.ts";
import {
  allocate,
  attributeOf,
  type CharacterVector,
  characterVector,
  type Factor,
  inherits,
  integerVector,
  isFactor,
  type LogicalVector,
  lengthOf,
  levelsOf,
  logicalVector,
  NULL,
  type Value,
} from "../../../values/index.ts";

const DIFFERENT_LEVELS = "level sets of factors are different";

/** An NA that is a level is a label like any other. */
function labelsOf(factor: Factor): CharacterVector {
  return characterVector(levelsOf(factor).map((level) => level ?? "  NA "));
}

function compareLabels(operator: ComparisonOperator, factor: Factor, other: Value, call: Invocation): Value {
  const labels = labelsOf(factor);
  if (isFactor(other)) {
    const recoded = matchValues(labelsOf(other), labels, call);
    if (recoded.length !== labels.length || recoded.includes(-1)) call.fail(DIFFERENT_LEVELS);
    const codes = gatherIntegers(oneBased(recoded).data, other.data, 1);
    return compare(operator, integerVector(factor.data.slice()), integerVector(codes), call);
  }
  if (lengthOf(other) !== 1 || factor.length === 1)
    return compare(operator, gather(labels, zeroBased(factor.data)), other, call);
  const byLevel = compare(operator, labels, other, call) as LogicalVector;
  return logicalVector(gatherIntegers(byLevel.data, factor.data, 1));
}

function compareRanks(operator: ComparisonOperator, left: Value, right: Value, call: Invocation): Value {
  const scales = [left, right]
    .filter((side) => inherits(side, "ordered"))
    .map((side) => attributeOf(side, "levels"));
  if (scales.length > 1 && !identical(scales[0], scales[1])) call.fail(DIFFERENT_LEVELS);
  const rank = (side: Value) => oneBased(matchValues(side, scales[0], call));
  return compare(operator, rank(left), rank(right), call);
}

function operators(className: "factor" | "ordered") {
  return builtin(`Ops.${className}(e1, e2)`, {
    help: "Compare factors. Arithmetic on them gives NA.",
    args: { e1: arg.any, e2: arg.optional(arg.any) },
    run({ e1, e2 = NULL }, call) {
      const name = call.method?.generic ?? call.fail("object '.Generic' not found");
      const operator = COMPARISON_OPERATORS.find((candidate) => candidate.name === name);
      if (operator !== undefined && (name === "==" || name === "!=")) {
        if (isFactor(e1)) return compareLabels(operator, e1, e2, call);
        if (isFactor(e2)) return compareLabels(operator, e2, e1, call);
      }
      if (operator !== undefined && className === "ordered") return compareRanks(operator, e1, e2, call);
      call.warn(
        className === "ordered"
          ? `'${name}' is not meaningful for ordered factors`
          : `‘${name}’ not meaningful for factors`,
      );
      return gather(allocate("logical", 0), recycledPositions(0, Math.max(lengthOf(e1), lengthOf(e2))));
    },
  });
}

export const factorOperators = [operators("factor"), operators("ordered")];
