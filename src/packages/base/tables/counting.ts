/** Cross-tabulation. */
import { arg, builtin, expressionOf, forceArgument, type Invocation } from "../../../builtin/index.ts";
import { gatherIntegers } from "../../../ops/indexing/gather.ts";
import type { Labels } from "../../../ops/indexing/subscripts.ts";
import { matchValues } from "../../../ops/matching.ts";
import { missingFlags } from "../../../ops/missingness.ts";
import { deparseLines } from "../../../syntax/deparse.ts";
import { cellNumbers, type Encoding, encode } from "../../../tables/factors.ts";
import { countIds } from "../../../tables/grouping.ts";
import {
  Attributes,
  box,
  characterVector,
  type Dots,
  inherits,
  integerVector,
  isFactor,
  isVector,
  levelsOf,
  listVector,
  MAX_INTEGER,
  NA_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";

type MissingPolicy = "no" | "ifany" | "always";

function withoutLevelsIn(encoding: Encoding, exclude: Value, call: Invocation): Encoding {
  const excluded = matchValues(characterVector(encoding.levels.slice()), exclude, call);
  let kept = 0;
  const renumbered = excluded.map((position) => (position < 0 ? ++kept : NA_INTEGER));
  return {
    codes: gatherIntegers(renumbered, encoding.codes, 1),
    levels: encoding.levels.filter((_, index) => excluded[index] < 0),
  };
}

function withMissingLevel({ codes, levels }: Encoding): Encoding {
  const extended = levels.includes(null) ? levels : [...levels, null];
  const missing = extended.indexOf(null) + 1;
  return { codes: codes.map((code) => (code > 0 ? code : missing)), levels: extended };
}

/** One variable's categories. Unless asked for, NA and NaN are not among them. */
function categoriesOf(
  x: Value,
  exclude: Value | undefined,
  policy: MissingPolicy,
  call: Invocation,
): Encoding {
  const byDefault = exclude === undefined && policy === "no";
  let encoding = isFactor(x)
    ? { codes: x.data, levels: levelsOf(x) }
    : encode(x, undefined, byDefault ? undefined : NULL, call);
  if (byDefault)
    return !isFactor(x) && encoding.levels.includes("NaN")
      ? withoutLevelsIn(encoding, box("NaN"), call)
      : encoding;
  if (policy !== "no" && encoding.codes.includes(NA_INTEGER)) encoding = withMissingLevel(encoding);
  if (exclude !== undefined) encoding = withoutLevelsIn(encoding, exclude, call);
  return policy === "always" && !encoding.levels.includes(null)
    ? { ...encoding, levels: [...encoding.levels, null] }
    : encoding;
}

function countCells(variables: readonly Encoding[], call: Invocation): Int32Array {
  const size = variables.reduce((product, { levels }) => product * levels.length, 1);
  if (size > MAX_INTEGER) call.fail("attempt to make a table with >= 2^31 elements");
  if (variables.some(({ codes }) => codes.length !== variables[0].codes.length)) {
    call.fail("all arguments must have the same length");
  }
  return countIds(cellNumbers(variables), size, 1);
}

function titlesOf({ args, names }: Dots, level: number): string[] {
  return args.map((argument, index) => {
    if (names?.[index]) return names[index];
    const code = expressionOf(argument);
    if (level === 2) return deparseLines(code)[0];
    return level === 1 && code.type === "symbol" ? code.name : "";
  });
}

/** The variables and their titles, which a lone list or data frame supplies itself. */
function variablesOf(dots: Dots, level: number): { values: readonly Value[]; titles: Labels } {
  const values = dots.args.map((argument) => box(forceArgument(argument)));
  const titles = titlesOf(dots, level);
  const [first] = values;
  if (values.length !== 1 || first.type !== "list" || inherits(first, "POSIXlt")) return { values, titles };
  const numbered = first.length === 1 ? titles : first.data.map((_, index) => `${titles[0]}.${index + 1}`);
  return { values: first.data, titles: namesOf(first) ?? numbered };
}

export const table = builtin(
  `table(..., exclude = if (useNA == "no") c(NA, NaN), useNA = c("no", "ifany", "always"),
    dnn = list.names(...), deparse.level = 1)`,
  {
    help: "Count each combination of categories.",
    args: {
      dots: arg.lazyDots,
      exclude: arg.optional(arg.any),
      useNA: arg.optional(arg.choice("no", "ifany", "always")),
      dnn: arg.optional(arg.character),
      "deparse.level": arg.count,
    },
    run({ dots, exclude, useNA, dnn, "deparse.level": level }, call) {
      const { values, titles } = variablesOf(dots, level);
      if (values.length === 0) call.fail("nothing to tabulate");
      const keepsMissing = exclude !== undefined && !(isVector(exclude) && missingFlags(exclude).includes(1));
      const variables = values.map((value) =>
        categoriesOf(value, exclude, useNA ?? (keepsMissing ? "ifany" : "no"), call),
      );
      const labels = variables.map(({ levels }) =>
        levels.length > 0 ? characterVector(levels.slice()) : NULL,
      );
      const given = dnn?.data ?? titles;
      if (given.length > labels.length) {
        call.fail(
          `'names' attribute [${given.length}] must be the same length as the vector [${labels.length}]`,
        );
      }
      const dimnames = listVector(
        labels,
        namesAttribute(given.length > 0 ? labels.map((_, axis) => given[axis] ?? null) : null),
      );
      const shape = shapeAttributes(
        variables.map(({ levels }) => levels.length),
        dimnames,
      );
      return integerVector(countCells(variables, call), Attributes.with(shape, "class", "table"));
    },
  },
);
