/** The table from which every d, p, q and r function is made. */
import { stateKey } from "../../../builtin/index.ts";
import { betaDistribution, fisherF, studentT } from "../../../numeric/distributions/beta-family.ts";
import {
  cauchy,
  exponential,
  logistic,
  logNormal,
  normal,
  uniform,
  weibull,
} from "../../../numeric/distributions/closed-form.ts";
import {
  binomial,
  geometric,
  hypergeometric,
  negativeBinomial,
  negativeBinomialByMean,
  poisson,
} from "../../../numeric/distributions/counts.ts";
import { chiSquared, gammaDistribution } from "../../../numeric/distributions/gamma-family.ts";
import {
  noncentralBeta,
  noncentralChiSquared,
  noncentralF,
  noncentralT,
} from "../../../numeric/distributions/noncentral.ts";
import { createRankSum, createSignedRank } from "../../../numeric/distributions/ranks.ts";
import { studentizedRange } from "../../../numeric/distributions/studentized-range.ts";
import { drawBeta } from "../../../numeric/random/beta.ts";
import { binomialSampler } from "../../../numeric/random/binomial.ts";
import { drawChiSquared, drawGamma } from "../../../numeric/random/gamma.ts";
import { hypergeometricSampler } from "../../../numeric/random/hypergeometric.ts";
import { drawPoisson } from "../../../numeric/random/poisson.ts";
import * as variates from "../../../numeric/random/variates.ts";
import { densityFunction, probabilityFunction, quantileFunction } from "./evaluation.ts";
import type { Family, Form } from "./family.ts";
import { generatorFunction } from "./generation.ts";

function simple(name: string, title: string, formals: string, form: Omit<Form, "parameters">): Family {
  const parameters = formals.split(", ").map((formal) => formal.split(" ")[0]);
  return { name, title, formals, form: { ...form, parameters } };
}

/** Giving `ncp`, even as zero, selects the noncentral form. */
function withNoncentral(family: Family, formal: string, form: Omit<Form, "parameters">): Family {
  const alternative = { argument: "ncp", form: { ...form, parameters: [...family.form.parameters, "ncp"] } };
  return { ...family, formals: `${family.formals}, ${formal}`, alternative };
}

const FAMILIES: readonly Family[] = [
  simple("norm", "normal", "mean = 0, sd = 1", {
    distribution: normal,
    draw: variates.drawNormal,
    fill: variates.fillNormal,
  }),
  simple("unif", "uniform", "min = 0, max = 1", {
    distribution: uniform,
    draw: variates.drawUniform,
    fill: variates.fillUniform,
  }),
  simple("lnorm", "log-normal", "meanlog = 0, sdlog = 1", {
    distribution: logNormal,
    draw: variates.drawLogNormal,
    fill: variates.fillLogNormal,
  }),
  simple("exp", "exponential", "rate = 1", {
    distribution: exponential,
    draw: variates.drawExponential,
    fill: variates.fillExponential,
    endsWithRate: true,
  }),
  simple("weibull", "Weibull", "shape, scale = 1", { distribution: weibull, draw: variates.drawWeibull }),
  simple("cauchy", "Cauchy", "location = 0, scale = 1", { distribution: cauchy, draw: variates.drawCauchy }),
  simple("logis", "logistic", "location = 0, scale = 1", {
    distribution: logistic,
    draw: variates.drawLogistic,
  }),
  simple("binom", "binomial", "size, prob", {
    distribution: binomial,
    sampler: binomialSampler,
    counts: true,
  }),
  simple("pois", "Poisson", "lambda", { distribution: poisson, draw: drawPoisson, counts: true }),
  simple("geom", "geometric", "prob", {
    distribution: geometric,
    draw: variates.drawGeometric,
    counts: true,
  }),
  simple("hyper", "hypergeometric", "m, n, k", {
    distribution: hypergeometric,
    sampler: hypergeometricSampler,
    counts: true,
  }),
  simple("signrank", "signed rank", "n", {
    distribution: stateKey(createSignedRank),
    draw: variates.drawSignedRank,
    counts: true,
  }),
  simple("wilcox", "rank sum", "m, n", {
    distribution: stateKey(createRankSum),
    draw: variates.drawRankSum,
    counts: true,
  }),
  {
    name: "gamma",
    title: "gamma",
    formals: "shape, rate = 1, scale = 1/rate",
    form: {
      parameters: ["shape", "rate"],
      distribution: gammaDistribution,
      draw: drawGamma,
      endsWithRate: true,
    },
    alternative: {
      argument: "scale",
      conflict: { argument: "rate", message: "specify 'rate' or 'scale' but not both" },
      form: { parameters: ["shape", "scale"], distribution: gammaDistribution, draw: drawGamma },
    },
  },
  {
    name: "nbinom",
    title: "negative binomial",
    formals: "size, prob, mu",
    form: {
      parameters: ["size", "prob"],
      distribution: negativeBinomial,
      draw: variates.drawNegativeBinomial,
      counts: true,
    },
    alternative: {
      argument: "mu",
      conflict: { argument: "prob", message: "'prob' and 'mu' both specified" },
      form: {
        parameters: ["size", "mu"],
        distribution: negativeBinomialByMean,
        draw: variates.drawNegativeBinomialByMean,
      },
    },
  },
  withNoncentral(
    simple("chisq", "chi-squared", "df", { distribution: chiSquared, draw: drawChiSquared }),
    "ncp = 0",
    {
      distribution: noncentralChiSquared,
      draw: variates.drawNoncentralChiSquared,
    },
  ),
  withNoncentral(simple("t", "Student's t", "df", { distribution: studentT, draw: variates.drawT }), "ncp", {
    distribution: noncentralT,
    draw: (stream, _df, ncp) => variates.drawNormal(stream, ncp, 1),
    finish: (numerator, stream, df) => numerator / Math.sqrt(drawChiSquared(stream, df) / df),
  }),
  withNoncentral(simple("f", "F", "df1, df2", { distribution: fisherF, draw: variates.drawF }), "ncp", {
    distribution: noncentralF,
    draw: (stream, df1, _df2, ncp) => variates.drawNoncentralChiSquared(stream, df1, ncp) / df1,
    finish: (numerator, stream, _df1, df2) => numerator / (drawChiSquared(stream, df2) / df2),
  }),
  withNoncentral(
    simple("beta", "beta", "shape1, shape2", { distribution: betaDistribution, draw: drawBeta }),
    "ncp = 0",
    {
      distribution: noncentralBeta,
      draw: (stream, a, _b, ncp) => variates.drawNoncentralChiSquared(stream, 2 * a, ncp),
      finish: (part, stream, _a, b) => part / (part + drawChiSquared(stream, 2 * b)),
    },
  ),
];

const TUKEY = simple("tukey", "studentized range", "nmeans, df, nranges = 1", {
  distribution: { ...studentizedRange, density: () => NaN },
});

export const distributionFunctions = [
  ...FAMILIES.map(densityFunction),
  ...[...FAMILIES, TUKEY].flatMap((family) => [probabilityFunction(family), quantileFunction(family)]),
  ...FAMILIES.map(generatorFunction),
];
