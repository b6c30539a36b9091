/** The coding of a factor's levels as numeric columns. */
import { functionOf, type Invocation, stateKey } from "../builtin/index.ts";
import { dense } from "../numeric/linear/dense.ts";
import { labelPair, matrixOf } from "../ops/matrices.ts";
import { asFactor, makeFactor } from "../tables/factors.ts";
import {
  attributeOf,
  type Context,
  characterVector,
  type Factor,
  inherits,
  isFactor,
  NA_INTEGER,
  NULL,
  share,
  type Value,
} from "../values/index.ts";

/** Character and logical variables act as factors. Undefined for a numeric one. */
export function categoriesOf(column: Value, context: Context): Factor | undefined {
  if (isFactor(column)) return column;
  if (column.type === "character") return asFactor(column, context);
  if (column.type !== "logical") return undefined;
  return makeFactor(
    column.data.map((flag) => (flag === NA_INTEGER ? flag : flag + 1)),
    ["FALSE", "TRUE"],
  );
}

/** One column for each level, but for the one at `baseline`. */
export function indicators(levels: readonly (string | null)[], baseline = -1): Value {
  const kept = levels.map((_, level) => level).filter((level) => level !== baseline);
  const matrix = dense(levels.length, kept.length);
  for (const [column, level] of kept.entries()) matrix.values[level + column * levels.length] = 1;
  return matrixOf(
    matrix,
    labelPair(characterVector(levels.slice()), characterVector(kept.map((level) => levels[level]))),
  );
}

/** A factor's own matrix, or the name of the function that makes it. */
export function codingOf(factor: Factor, context: Context): Value {
  const own = attributeOf(factor, "contrasts");
  if (own !== NULL) return own;
  const defaults = context.option("contrasts");
  if (defaults.type !== "character" || defaults.length !== 2)
    return context.fail("invalid value for 'contrasts'");
  return characterVector([defaults.data[inherits(factor, "ordered") ? 1 : 0]]);
}

const OWN_CODINGS = ["contr.treatment", "contr.poly", "contr.sum", "contr.helmert"];

/**
 * Resampling codes the same levels thousands of times. Only stats' own functions are known to repeat
 * themselves.
 */
const lastCodings = stateKey(() => new WeakMap<Value, { maker: Value; matrix: Value }>());

export function contrastMatrixOf(factor: Factor, call: Invocation): Value {
  const coding = codingOf(factor, call);
  if (coding.type !== "character") return coding;
  const levels = attributeOf(factor, "levels");
  const maker = functionOf(coding, "contrasts", call);
  const last = call.state(lastCodings).get(levels);
  if (last?.maker === maker) return last.matrix;
  const matrix = call.invoke(maker, [levels]);
  const isOwn = OWN_CODINGS.some(
    (name) => name === coding.data[0] && maker === call.interpreter.packages.functionNamed(`stats::${name}`),
  );
  if (isOwn) call.state(lastCodings).set(levels, { maker, matrix: share(matrix) });
  return matrix;
}
