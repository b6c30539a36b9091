/** What simulations read from each of thousands of fits: tests of coefficients, shares of variation. */
import { arg, builtin, type Invocation, reader } from "../../../builtin/index.ts";
import { FittedModel } from "../../../models/fitted.ts";
import { flagOf } from "../../../models/terms.ts";
import { studentT } from "../../../numeric/distributions/beta-family.ts";
import { normal } from "../../../numeric/distributions/closed-form.ts";
import { probabilityAt } from "../../../numeric/distributions/distribution.ts";
import { dense } from "../../../numeric/linear/dense.ts";
import { Tail } from "../../../numeric/special/tail.ts";
import { mean, sum } from "../../../numeric/summation.ts";
import { asDoubles, coerce } from "../../../ops/coerce.ts";
import { gatherNamed } from "../../../ops/indexing/subset.ts";
import { labelPair, matrixOf } from "../../../ops/matrices.ts";
import { missingFlags } from "../../../ops/missingness.ts";
import {
  allocateDoubles,
  attributeOf,
  attributesOf,
  characterVector,
  type DoubleVector,
  doubleVector,
  integerVector,
  logicalVector,
  NULL,
  namedList,
  namesAttribute,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

const fitted = reader((value, name, call) => new FittedModel(arg.list.read(value, name, call), call));

export const estimableColumns = builtin(".estimableColumns(fit)", {
  help: "The columns of the model matrix that have coefficients, in the order of the decomposition.",
  args: { fit: fitted },
  run: ({ fit }) => integerVector(fit.estimableColumns().map((column) => column + 1)),
});

export const unscaledCovariance = builtin(".unscaledCovariance(fit)", {
  help: "The inverse of X'WX over the estimable columns.",
  args: { fit: fitted },
  run: ({ fit }) => fit.unscaledCovariance(),
});

export const weightedSquares = builtin(".weightedSquares(fit, values)", {
  help: "The sum of the squares of one value for each case, by the weights of a fit.",
  args: { fit: fitted, values: arg.double },
  run: ({ fit, values }) => fit.sumOfSquares(values.data),
});

function testCoefficients(estimates: DoubleVector, errors: Float64Array, df: number | undefined): Value {
  const count = estimates.length;
  const cells = allocateDoubles(4 * count);
  const below = Tail.of(true, false);
  for (let i = 0; i < count; i++) {
    const statistic = estimates.data[i] / errors[i];
    const point = -Math.abs(statistic);
    cells[i] = estimates.data[i];
    cells[i + count] = errors[i];
    cells[i + 2 * count] = statistic;
    if (statistic !== statistic) cells[i + 3 * count] = statistic;
    else
      cells[i + 3 * count] =
        2 *
        (df === undefined
          ? probabilityAt(normal, point, below, 0, 1, 0)
          : probabilityAt(studentT, point, below, df, 0, 0));
  }
  const test = df === undefined ? "z" : "t";
  const headings = characterVector(["Estimate", "Std. Error", `${test} value`, `Pr(>|${test}|)`]);
  return matrixOf(
    dense(count, 4, cells),
    labelPair(count > 0 ? attributeOf(estimates, "names") : NULL, headings),
  );
}

export const coefficientTable = builtin(".coefficientTable(estimates, errors, df)", {
  help: "Tests of estimates by t with `df` degrees of freedom, or by z when that is NULL.",
  args: { estimates: arg.double, errors: arg.double, df: arg.nullable(arg.number) },
  run: ({ estimates, errors, df }) => testCoefficients(estimates, errors.data, df),
});

function weightedResiduals(fit: FittedModel): Value {
  const weights = fit.numbers("weights");
  if (weights.length === 0) return fit.field("residuals");
  const residuals = fit.numbers("residuals").slice();
  for (let i = 0; i < residuals.length; i++) residuals[i] *= Math.sqrt(weights[i]);
  return doubleVector(residuals, fit.field("residuals").attributes);
}

/** The fitted values less any offset. */
function signalOf(fit: FittedModel): Float64Array {
  const [values, offset] = [fit.numbers("fitted.values"), fit.numbers("offset")];
  return offset.length === 0 ? values : values.map((value, i) => value - offset[i % offset.length]);
}

function explainedVariation(fit: FittedModel, signal: Float64Array, unexplained: number, residualDf: number) {
  const hasIntercept = flagOf(fit.field("terms"), "intercept");
  const modelDf = fit.rank - Number(hasIntercept);
  if (modelDf <= 0) return { share: 0, adjusted: 0 };
  const explained = fit.sumOfSquares(signal, hasIntercept ? weightedMean(signal, fit.numbers("weights")) : 0);
  const share = explained / (explained + unexplained);
  const ratio = explained / modelDf / (unexplained / residualDf);
  return {
    share,
    adjusted: 1 - (1 - share) * ((residualDf + modelDf) / residualDf),
    test: doubleVector([ratio, modelDf, residualDf], namesAttribute(["value", "numdf", "dendf"])),
  };
}

function weightedMean(values: Float64Array, weights: Float64Array): number {
  if (weights.length === 0) return mean(values);
  const total = sum(weights);
  return sum(values.map((value, i) => (weights[i] * value) / total));
}

function warnIfPerfect(signal: Float64Array, variance: number, call: Invocation): void {
  let squares = 0;
  for (let i = 0; i < signal.length; i++) squares += signal[i] * signal[i];
  if (variance < (1e-30 * squares) / (signal.length - 1))
    call.warn("essentially perfect fit: summary may be unreliable");
}

export const summary = builtin("summary.lm(object, correlation = FALSE, symbolic.cor = FALSE, ...)", {
  help: "The tests of a linear model's coefficients, and how much of the variation it explains.",
  args: { object: fitted, correlation: arg.flag, "symbolic.cor": arg.any, dots: arg.lazyDots },
  run({ object: fit, correlation, "symbolic.cor": symbolic }, call) {
    const optional = (name: string) => (fit.field(name) === NULL ? undefined : fit.field(name));
    const terms = optional("terms") ?? call.fail("invalid 'lm' object:  no 'terms' component");
    const residualDf =
      fit.numbers("df.residual")[0] ?? call.fail("invalid 'lm' object:  no 'df.residual' component");
    const squares = fit.sumOfSquares(fit.numbers("residuals"));
    const variance = squares / residualDf;
    const signal = signalOf(fit);
    if (fit.rank > 0) warnIfPerfect(signal, variance, call);
    const covariance = fit.unscaledCovariance();
    const cells = asDoubles(covariance, call);
    const coefficients = coerce(fit.field("coefficients"), "double", call);
    const estimates = gatherNamed(coefficients, fit.estimableColumns()) as DoubleVector;
    const errors = estimates.data.map((_, i) => Math.sqrt(cells[i * (fit.rank + 1)] * variance));
    const { share, adjusted, test } = explainedVariation(fit, signal, squares, residualDf);
    const fields = namedList({
      call: fit.field("call"),
      terms,
      weights: optional("weights"),
      residuals: weightedResiduals(fit),
      coefficients: testCoefficients(estimates, errors, residualDf),
      aliased: logicalVector(
        missingFlags(coefficients),
        attributesOf({ names: attributeOf(coefficients, "names") }),
      ),
      sigma: Math.sqrt(variance),
      df: integerVector([fit.rank, residualDf, coefficients.length]),
      "r.squared": share,
      "adj.r.squared": adjusted,
      fstatistic: test,
      "cov.unscaled": covariance,
      correlation: correlation ? call.invoke("stats::.correlationOf", [covariance]) : undefined,
      "symbolic.cor": correlation ? symbolic : undefined,
      "na.action": optional("na.action"),
    });
    return withAttribute(fields, "class", "summary.lm");
  },
});
