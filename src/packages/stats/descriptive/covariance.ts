import { arg, builtin, type Invocation, invalidArgument, reader } from "../../../builtin/index.ts";
import { hasNaN } from "../../../builtin/numeric-functions.ts";
import { covarianceMatrix } from "../../../numeric/linear/covariance-matrix.ts";
import { columnViews } from "../../../numeric/linear/dense.ts";
import {
  type Centred,
  centred,
  concordance,
  covariance,
  midranks,
  spread,
  variance,
} from "../../../numeric/moments.ts";
import { asDoubles, doublesOf } from "../../../ops/coerce.ts";
import { denseOf, isMatrix, labelPair, marginOf } from "../../../ops/matrices.ts";
import { orderRows } from "../../../ops/ordering.ts";
import {
  doubleVector,
  generate,
  isAtomic,
  isDataFrame,
  isFactor,
  isNumeric,
  isObject,
  missingScalar,
  NULL,
  type Result,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";

const USES = ["all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete"] as const;
type Use = (typeof USES)[number];
type Method = "pearson" | "kendall" | "spearman";

const FACTOR_VARIANCE =
  "Calling var(x) on a factor x is defunct.\n  Use something like 'all(duplicated(x)[-1L])' to test for a constant vector.";

const use = reader((value, name, call): Use => {
  const given = arg.string.read(value, name, call);
  return USES.find((choice) => given !== "" && choice.startsWith(given)) ?? call.fail(invalidArgument(name));
});

/** A vector, a matrix, or a data frame made into one. */
const variables = reader((result, name, call) => {
  const value = arg.any.read(result, name, call);
  return isDataFrame(value) ? call.invoke("as.matrix", [value]) : value;
});

function completeRows(columns: Float64Array[]): Float64Array[] {
  const gappy = columns.filter(hasNaN);
  if (gappy.length === 0) return columns;
  return columns.map((column) =>
    column.filter((_, row) => gappy.every((other) => !Number.isNaN(other[row]))),
  );
}

/** One covariance or correlation method, which prepares each variable once for all its pairs. */
class Association {
  sawConstant = false;

  constructor(
    readonly method: Method,
    readonly standardised: boolean,
  ) {}

  /** Undefined for a variable whose results are all NA. */
  prepare(values: Float64Array): { sample: Centred; spread: number } | undefined {
    if (values.length < 2 || hasNaN(values)) return undefined;
    const sample = centred(
      this.method === "spearman" ? midranks(values, orderRows([doubleVector(values)])) : values,
    );
    if (!this.standardised) return { sample, spread: 1 };
    return {
      sample,
      spread: this.method === "kendall" ? Math.sqrt(concordance(values, values)) : spread(sample),
    };
  }

  /** `known` is their covariance, if that has been found already. */
  between(first: ReturnType<Association["prepare"]>, second: typeof first, known?: number): number | null {
    if (first === undefined || second === undefined) return null;
    if (first.spread === 0 || second.spread === 0) {
      this.sawConstant = true;
      return null;
    }
    const joint =
      this.method === "kendall"
        ? concordance(first.sample.values, second.sample.values)
        : (known ?? covariance(first.sample, second.sample));
    return this.standardised ? Math.max(-1, Math.min(1, joint / (first.spread * second.spread))) : joint;
  }
}

/** Enough work to be worth a matrix product, whose last bit may differ from that of `covariance`. */
function isLarge(columns: readonly Float64Array[]): boolean {
  return columns.length >= 8 && columns[0].length * columns.length ** 2 > 200_000;
}

/** Gives the association of two columns by their positions. `isSquare` says that every pair will be wanted. */
function pairing(
  given: Float64Array[],
  isSquare: boolean,
  treatment: Use,
  association: Association,
  call: Invocation,
) {
  if (treatment === "pairwise.complete.obs") {
    return (first: number, second: number) => {
      const [x, y] = completeRows([given[first], given[second]]);
      return association.between(association.prepare(x), association.prepare(y));
    };
  }
  if (treatment === "all.obs" && given.some(hasNaN)) call.fail("missing observations in cov/cor");
  const columns = treatment === "everything" ? given : completeRows(given);
  if (treatment === "complete.obs" && columns[0]?.length === 0) call.fail("no complete element pairs");
  const prepared = columns.map((column) => association.prepare(column));
  const samples = prepared.flatMap((column) => column?.sample ?? []);
  const isProduct =
    isSquare && association.method !== "kendall" && samples.length === columns.length && isLarge(columns);
  const products = isProduct ? covarianceMatrix(samples) : undefined;
  return (first: number, second: number) => {
    if (first === second && association.standardised && columns[first].length > 1) return 1;
    return association.between(
      prepared[first],
      prepared[second],
      products?.[first + second * columns.length],
    );
  };
}

function associate(
  x: Value,
  y: Value | undefined,
  treatment: Use,
  association: Association,
  call: Invocation,
): Result {
  const left = columnViews(denseOf(x, call));
  const right = y === undefined ? [] : columnViews(denseOf(y, call));
  if (left.length > 0 && right.length > 0 && left[0].length !== right[0].length)
    call.fail("incompatible dimensions");
  const pair = pairing([...left, ...right], y === undefined, treatment, association, call);
  const [rows, columns] = [left.length, y === undefined ? left.length : right.length];
  const labels = [x, y ?? x].map((side) => (isMatrix(side) ? marginOf(side, 1) : NULL));
  const dimnames = labelPair(labels[0], labels[1]);
  const cells: (number | null)[] = [];
  const cell = (index: number) => {
    const [row, column] = [index % rows, Math.floor(index / rows)];
    if (y !== undefined) return pair(row, rows + column);
    cells[index] = row < column ? cells[column + row * rows] : pair(row, column);
    return cells[index];
  };
  const shape = isMatrix(x) || isMatrix(y ?? x) ? shapeAttributes([rows, columns], dimnames) : null;
  const result = generate("double", rows * columns, cell, shape);
  if (association.sawConstant) call.warn("the standard deviation is zero");
  return result;
}

function varianceOf(values: Float64Array, dropMissing: boolean): number | undefined {
  const gappy = hasNaN(values);
  if (gappy && !dropMissing) return undefined;
  const kept = gappy ? completeRows([values])[0] : values;
  return kept.length < 2 ? undefined : variance(kept);
}

export const varianceFunction = builtin("var(x, y = NULL, na.rm = FALSE, use)", {
  help: "The sample variance, or the covariances of columns.",
  args: { x: variables, y: arg.nullable(variables), "na.rm": arg.flag, use: arg.optional(use) },
  run({ x, y, "na.rm": dropMissing, use: treatment }, call) {
    if (x === NULL) call.fail("'x' is NULL");
    if (!isAtomic(x)) call.fail("is.atomic(x) is not TRUE");
    if (y !== undefined && !isAtomic(y)) call.fail("is.atomic(y) is not TRUE");
    if (isFactor(x) || (y !== undefined && isFactor(y))) call.fail(FACTOR_VARIANCE);
    if (y === undefined && treatment === undefined && !isMatrix(x))
      return varianceOf(asDoubles(x, call), dropMissing) ?? missingScalar("double");
    return associate(
      x,
      y,
      treatment ?? (dropMissing ? "na.or.complete" : "everything"),
      new Association("pearson", false),
      call,
    );
  },
});

export const sd = builtin("sd(x, na.rm = FALSE)", {
  help: "The sample standard deviation.",
  args: { x: arg.any, "na.rm": arg.flag },
  run({ x, "na.rm": dropMissing }, call) {
    if (isFactor(x)) call.fail(FACTOR_VARIANCE);
    if (x.type === "list" && !isObject(x)) call.fail("is.atomic(x) is not TRUE");
    const values =
      isNumeric(x) && !isObject(x) ? doublesOf(x) : asDoubles(call.invoke("as.double", [x]), call);
    const square = varianceOf(values, dropMissing);
    return square === undefined ? missingScalar("double") : Math.sqrt(square);
  },
});

function associationFunction(name: string, help: string, standardised: boolean) {
  const check = (value: Value, argument: string, call: Invocation) => {
    const isNumber =
      isNumeric(value) &&
      (!isObject(value) ||
        value.type === "logical" ||
        arg.flag.read(call.invoke("is.numeric", [value]), argument, call));
    if (isNumber) return;
    call.fail(
      standardised
        ? `'${argument}' must be numeric`
        : `is.numeric(${argument}) || is.logical(${argument}) is not TRUE`,
    );
  };
  return builtin(`${name}(x, y = NULL, use = "everything", method = c("pearson", "kendall", "spearman"))`, {
    help,
    args: {
      x: variables,
      y: arg.nullable(variables),
      use,
      method: arg.optional(arg.choice("pearson", "kendall", "spearman")),
    },
    run({ x, y, use: treatment, method = "pearson" }, call) {
      if (y === undefined && !isMatrix(x)) call.fail("supply both 'x' and 'y' or a matrix-like 'x'");
      check(x, "x", call);
      if (y !== undefined) check(y, "y", call);
      return associate(x, y, treatment, new Association(method, standardised), call);
    },
  });
}

export const cov = associationFunction("cov", "Covariances of variables.", false);
export const cor = associationFunction("cor", "Correlations of variables.", true);
