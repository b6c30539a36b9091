import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import {
  effectLabels,
  fittedRowsOf,
  unpivoted,
  type Weighting,
  weightedFit,
  weightingOf,
} from "../../../models/least-squares.ts";
import { partsOf } from "../../../models/parts.ts";
import { type Dense, dense } from "../../../numeric/linear/dense.ts";
import { multiply } from "../../../numeric/linear/multiply.ts";
import type { LeastSquares } from "../../../numeric/linear/qr.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import { denseOf, extentsOf, isMatrix, labelPair, marginOf, matrixOf } from "../../../ops/matrices.ts";
import { qrFields } from "../../../ops/qr.ts";
import {
  type Attributes,
  allocateDoubles,
  attributeOf,
  attributesOf,
  type CharacterVector,
  characterVector,
  type DoubleVector,
  doubleVector,
  generate,
  integer,
  isFactor,
  listVector,
  NULL,
  namedList,
  namesAttribute,
  namesOf,
  type Result,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export const generics = [
  generic("coef(object, ...)", "The coefficients of a fitted model."),
  generic("predict(object, ...)", "Predictions from a fitted model."),
];

export const withFields = builtin(".withFields(.list, ...)", {
  help: "A list extended by those of the named values that are not NULL.",
  args: { ".list": arg.list, dots: arg.dots },
  run({ ".list": list, dots }) {
    const names = dots.names?.filter((_, index) => dots.values[index] !== NULL) ?? [];
    const values = dots.values.filter((value) => value !== NULL);
    return listVector([...list.data, ...values], namesAttribute([...(namesOf(list) ?? []), ...names]));
  },
});

interface Regression {
  readonly x: Value;
  readonly y: Value;
  readonly w?: DoubleVector;
  readonly offset: DoubleVector | undefined;
  readonly method: string;
  readonly tol: number;
  readonly "singular.ok": boolean;
  readonly dots: { readonly names: readonly string[] | null };
}

function checkRegression({ x, y, w, method, dots }: Regression, call: Invocation): void {
  if (!isMatrix(x)) call.fail("'x' must be a matrix");
  const [rows] = extentsOf(x);
  if (rows === 0) call.fail("0 (non-NA) cases");
  if (extentsOf(y)[0] !== rows || (w && w.length !== rows)) call.fail("incompatible dimensions");
  if (w?.data.some((weight) => !(weight >= 0))) call.fail("missing or negative weights not allowed");
  if (method !== "qr") call.warn(`method = '${method}' is not supported. Using 'qr'`);
  if (isFactor(y)) call.warn("‘-’ not meaningful for factors");
  for (const name of dots.names ?? []) call.warn(`extra argument ‘${name}’ will be disregarded`);
}

function difference(values: Float64Array, subtracted: Float64Array): Float64Array {
  const result = allocateDoubles(values.length);
  for (let cell = 0, other = 0; cell < values.length; cell++) {
    result[cell] = values[cell] - subtracted[other];
    if (++other === subtracted.length) other = 0;
  }
  return result;
}

/**
 * Undoes the weighting. Cases of weight zero were not fitted, so their residuals come from the coefficients.
 */
function unweightedResiduals(
  scaled: Float64Array,
  { cases, roots }: Weighting,
  design: Dense,
  targets: Dense,
  fit: LeastSquares,
) {
  const residuals =
    cases === undefined ? scaled : difference(targets.values, multiply(design, unpivoted(fit, 0)).values);
  for (let cell = 0, start = 0; cell < scaled.length; start += design.rows) {
    for (let row = 0; row < roots.length; row++)
      residuals[start + (cases?.[row] ?? row)] = scaled[cell++] / roots[row];
  }
  return residuals;
}

function columnLabelsOf(x: Value): CharacterVector {
  const labels = marginOf(x, 1);
  return labels.type === "character"
    ? labels
    : generate("character", extentsOf(x)[1], (column) => `x${column + 1}`);
}

/** A one-column matrix counts as a vector. */
function responseShape(y: Value): Attributes | null {
  return isMatrix(y) && extentsOf(y)[1] === 1
    ? attributesOf({ names: marginOf(y, 0) })
    : (y.attributes?.without("levels", ...(isFactor(y) ? ["class"] : [])) ?? null);
}

type Fields = Record<string, Result | undefined>;

function regress(regression: Regression, call: Invocation): Fields {
  checkRegression(regression, call);
  const { x, y, w, offset, tol } = regression;
  const [design, response] = [denseOf(x, call), denseOf(y, call)];
  const targets = offset
    ? dense(response.rows, response.columns, difference(response.values, offset.data))
    : response;
  const weighting = w && weightingOf(w.data);
  const scaled = allocateDoubles((weighting?.roots.length ?? design.rows) * targets.columns);
  const fit = weightedFit(
    { design, responses: targets, weighting, tolerance: tol },
    { residuals: scaled },
    call,
  );
  const { effects } = fit;
  if (!regression["singular.ok"] && fit.qr.rank < design.columns) call.fail("singular fit encountered");
  const unscaled = weighting ? unweightedResiduals(scaled, weighting, design, targets, fit) : scaled;
  const labelled = (matrix: Dense, labels: CharacterVector) =>
    response.columns > 1
      ? matrixOf(matrix, labelPair(labels, marginOf(y, 1)))
      : doubleVector(matrix.values, labels.length > 0 ? attributesOf({ names: labels }) : null);
  const labels = columnLabelsOf(x);
  const { qr, qraux, pivot, rank } = qrFields(fit.qr, fittedRowsOf(x, weighting));
  const coefficients = labelled(unpivoted(fit, null), labels);
  const residuals = doubleVector(unscaled, responseShape(y));
  const fitted = doubleVector(difference(response.values, unscaled), responseShape(y));
  const rotated = labelled(effects, effectLabels(fit, labels));
  const df = integer(effects.rows - fit.qr.rank);
  if (design.columns === 0)
    return { coefficients, residuals, "fitted.values": fitted, weights: w, rank, "df.residual": df };
  // GNU R orders the fields differently when there are weights.
  const fields: Fields = w
    ? { coefficients, residuals, "fitted.values": fitted, effects: rotated, weights: w, rank }
    : { coefficients, residuals, effects: rotated, rank, "fitted.values": fitted };
  fields.assign = attributeOf(x, "assign");
  fields.qr = withAttribute(namedList({ qr, qraux, pivot, tol, rank }), "class", "qr");
  fields["df.residual"] = df;
  return fields;
}

const OPTIONS = 'method = "qr", tol = 1e-07, singular.ok = TRUE, ...';
const SETTINGS = { method: arg.string, tol: arg.number, "singular.ok": arg.flag, dots: arg.lazyDots };
const READERS = { x: arg.any, y: arg.any, offset: arg.nullable(arg.double), ...SETTINGS };

export const linearModel = builtin(`.linearModel(.frame, .call, .contrasts, .keep, ${OPTIONS})`, {
  help: "Fit lm() to its model frame. `.keep` says whether to keep the frame, x, y and the decomposition.",
  args: { ".frame": arg.list, ".call": arg.any, ".contrasts": arg.any, ".keep": arg.logical, ...SETTINGS },
  run(args, call) {
    const {
      design: x,
      response: y,
      weights,
      offset,
      terms,
      contrasts,
      xlevels,
      "na.action": omitted,
    } = partsOf(args[".frame"], args[".contrasts"], "numeric", call);
    const numbers = (given: Value) => (given === NULL ? undefined : coerce(given, "double", call));
    const { method, tol, "singular.ok": allowSingular, dots } = args;
    const fit = regress(
      { x, y, w: numbers(weights), offset: numbers(offset), method, tol, "singular.ok": allowSingular, dots },
      call,
    );
    const [model, withX, withY, withQR] = args[".keep"].data;
    if (!withQR) fit.qr = undefined;
    const description = {
      "na.action": omitted,
      offset,
      contrasts,
      xlevels,
      call: args[".call"],
      terms,
      model: model ? args[".frame"] : NULL,
      x: withX ? x : NULL,
      y: withY ? y : NULL,
    };
    for (const [name, value] of Object.entries(description)) if (value !== NULL) fit[name] = value;
    return withAttribute(namedList(fit), "class", characterVector(isMatrix(y) ? ["mlm", "lm"] : ["lm"]));
  },
});

export const fits = [
  builtin(`lm.fit(x, y, offset = NULL, ${OPTIONS})`, {
    help: "Least squares on a model matrix.",
    args: READERS,
    run: (args, call) => namedList(regress(args, call)),
  }),
  builtin(`lm.wfit(x, y, w, offset = NULL, ${OPTIONS})`, {
    help: "Weighted least squares on a model matrix.",
    args: { ...READERS, w: arg.double },
    run: (args, call) => namedList(regress(args, call)),
  }),
  builtin(".lm.fit(x, y, tol = 1e-07)", {
    help: "Least squares with no names, and coefficients in pivoted order.",
    args: { x: arg.any, y: arg.any, tol: arg.number },
    run({ x, y, tol }, call) {
      if (!isMatrix(x)) call.fail("'x' is not a matrix");
      const [rows, columns] = extentsOf(x);
      if (extentsOf(y)[0] !== rows)
        call.fail(
          `dimensions of 'x' (${rows},${columns}) and 'y' (${asDoubles(y, call).length}) do not match`,
        );
      const [design, responses] = [denseOf(x, call), denseOf(y, call)];
      const residuals = allocateDoubles(responses.values.length);
      const fit = weightedFit(
        { design, responses, weighting: undefined, tolerance: tol },
        { residuals },
        call,
      );
      const { effects } = fit;
      const { qr, rank, pivot, qraux } = qrFields(fit.qr, x);
      return namedList({
        qr,
        coefficients:
          effects.columns > 1 ? matrixOf(fit.coefficients) : doubleVector(fit.coefficients.values),
        residuals: doubleVector(residuals, y.attributes),
        effects: doubleVector(effects.values, y.attributes),
        rank,
        pivot,
        qraux,
        tol,
        pivoted: fit.qr.order.some((column, position) => column !== position),
      });
    },
  }),
];
