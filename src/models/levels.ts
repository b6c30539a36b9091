/** Keeping a model frame's columns as the fitted model expects them. */
import { columnNames } from "../tables/columns.ts";
import { makeFactor } from "../tables/factors.ts";
import { countIds } from "../tables/grouping.ts";
import {
  attributeOf,
  type CharacterVector,
  type Context,
  type Factor,
  fieldOf,
  inherits,
  isFactor,
  type ListVector,
  levelsOf,
  listVector,
  NA_INTEGER,
  NULL,
  namesOf,
  type Value,
} from "../values/index.ts";
import { categoriesOf } from "./contrasts.ts";
import { kindOf } from "./frame.ts";

type Levels = readonly (string | null)[];

function usedLevels(factor: Factor): Levels {
  const counts = countIds(factor.data, levelsOf(factor).length, 1);
  return levelsOf(factor).filter((_, level) => counts[level] > 0);
}

function recoded(factor: Factor, levels: Levels): Factor {
  const positions = new Map(levels.map((level, position) => [level, position + 1]));
  const codes = levelsOf(factor).map((level) => positions.get(level) ?? NA_INTEGER);
  const missing = positions.get(null) ?? NA_INTEGER;
  const data = factor.data.map((code) => (code === NA_INTEGER ? missing : codes[code - 1]));
  return makeFactor(data, levels, inherits(factor, "ordered"), namesOf(factor));
}

function mapColumns(frame: ListVector, change: (column: Value, name: string) => Value): ListVector {
  const names = columnNames(frame);
  return listVector(
    frame.data.map((column, index) => change(column, names[index] ?? "NA")),
    frame.attributes,
  );
}

export function dropUnusedLevels(frame: ListVector, context: Context): ListVector {
  return mapColumns(frame, (column, name) => {
    if (!isFactor(column)) return column;
    const used = usedLevels(column);
    if (used.length === levelsOf(column).length) return column;
    if (attributeOf(column, "contrasts") !== NULL)
      context.warn(`contrasts dropped from factor ${name} due to missing levels`);
    return recoded(column, used);
  });
}

/** Gives factors the levels that they had when the model was fitted. */
export function imposeLevels(frame: ListVector, known: ListVector, context: Context): ListVector {
  return mapColumns(frame, (column, name) => {
    const levels = fieldOf(known, name);
    if (levels?.type !== "character") return column;
    const factor = column.type === "logical" ? undefined : categoriesOf(column, context);
    if (factor === undefined) {
      context.warn(`variable '${name}' is not a factor`);
      return column;
    }
    const allowed = new Set(levels.data);
    const unknown = usedLevels(factor).filter((level) => !allowed.has(level));
    if (unknown.length > 0)
      context.fail(`factor ${name} has new level${unknown.length > 1 ? "s" : ""} ${unknown.join(", ")}`);
    if (attributeOf(factor, "contrasts") !== NULL) context.warn(`contrasts dropped from factor ${name}`);
    return recoded(factor, levels.data);
  });
}

/** What is wrong, if the frame's columns are not of the kinds that the model was fitted with. */
export function kindMismatch(
  fitted: CharacterVector,
  frame: ListVector,
  orderMatters: boolean,
  context: Context,
): string | undefined {
  const wrong: [string | null, string | null, string][] = [];
  for (const [index, name] of columnNames(frame).entries()) {
    const expected = fitted.data[namesOf(fitted)?.indexOf(name) ?? -1];
    const supplied = kindOf(frame.data[index], context);
    const interchangeable = orderMatters && expected === "ordered" ? [] : ["factor", "ordered", "character"];
    const agrees =
      expected === supplied ||
      (interchangeable.includes(supplied) && interchangeable.includes(expected ?? ""));
    if (expected !== undefined && !agrees) wrong.push([name, expected, supplied]);
  }
  if (wrong.length > 1)
    return `variables ${wrong.map(([name]) => `‘${name}’`).join(", ")} were specified with different types from the fit`;
  return wrong.map(
    ([name, expected, supplied]) =>
      `variable '${name}' was fitted with type "${expected}" but type "${supplied}" was supplied`,
  )[0];
}
