// Copenhaver and Holland, "Computation of the distribution of the maximum studentized range statistic with
// application to multiple significance testing of simple effects", 1988. GNU R's printed digits show this
// method's own errors, so its panels and its stopping rules are kept.
import { INVERSE_ROOT_TWO_PI, polynomial } from "../special/elementary.ts";
import { logGamma } from "../special/gamma.ts";
import { normalIntegral } from "../special/normal-integral.ts";
import { Tail } from "../special/tail.ts";
import { type Cumulative, halfLine } from "./distribution.ts";

/** The positive nodes of a Gauss-Legendre rule, with their weights. */
type Rule = readonly (readonly [number, number])[];

const TWELVE_POINTS: Rule = [
  [0.9815606342467192, 0.04717533638651183],
  [0.9041172563704749, 0.10693932599531843],
  [0.7699026741943047, 0.16007832854334622],
  [0.5873179542866175, 0.20316742672306592],
  [0.3678314989981802, 0.2334925365383548],
  [0.1252334085114689, 0.24914704581340277],
];
const SIXTEEN_POINTS: Rule = [
  [0.9894009349916499, 0.027152459411754096],
  [0.9445750230732326, 0.062253523938647894],
  [0.8656312023878318, 0.09515851168249279],
  [0.755404408355003, 0.12462897125553388],
  [0.6178762444026438, 0.14959598881657674],
  [0.45801677765722737, 0.16915651939500254],
  [0.2816035507792589, 0.18260341504492358],
  [0.09501250983763744, 0.1894506104550685],
];
/** Odeh and Evans's approximation to the normal quantile (Algorithm AS 70, 1974). */
const PROBIT_NUMERATOR = [0.322232421088, -1, -0.342242088547, -0.204231210125, -0.453642210148e-4];
const PROBIT_DENOMINATOR = [
  0.99348462606e-1, 0.588581570495, 0.531103462366, 0.10353775285, 0.38560700634e-2,
];
const NORMAL_LIMIT = 8;
const LOG_NEGLIGIBLE = -30;

function integratePanel(rule: Rule, start: number, width: number, integrand: (x: number) => number): number {
  const half = width / 2;
  let total = 0;
  for (const [node, weight] of rule) {
    total += weight * (integrand(start + half - half * node) + integrand(start + half + half * node));
  }
  return total * half;
}

/** The chance that each of `ranges` ranges of `means` standard normals is below `width` (Hartley's form). */
function rangeProbability(width: number, ranges: number, means: number): number {
  if (width / 2 >= NORMAL_LIMIT) return 1;
  const integrand = (x: number) => {
    const inside = (normalIntegral(x, Tail.LOWER) - normalIntegral(x - width, Tail.LOWER)) ** (means - 1);
    return x * x > 60 || inside < Math.exp(LOG_NEGLIGIBLE) ? 0 : Math.exp((-x * x) / 2) * inside;
  };
  const panels = width > 3 ? 2 : 3;
  const step = (NORMAL_LIMIT - width / 2) / panels;
  let total = (2 * normalIntegral(width / 2, Tail.LOWER) - 1) ** means;
  for (let panel = 0; panel < panels; panel++) {
    total +=
      2 *
      means *
      INVERSE_ROOT_TWO_PI *
      integratePanel(TWELVE_POINTS, width / 2 + panel * step, step, integrand);
  }
  return total ** ranges <= Math.exp(LOG_NEGLIGIBLE) ? 0 : Math.min(total ** ranges, 1);
}

/** Averages over the distribution of twice the variance estimate. */
function lowerProbability(q: number, ranges: number, means: number, df: number): number {
  if (df > 25000) return rangeProbability(q, ranges, means);
  const step = df <= 100 ? 2 : df <= 800 ? 1 : df <= 5000 ? 0.5 : 0.25;
  const logScale = (df / 2) * Math.log(df) - df * Math.LN2 - logGamma(df / 2);
  const integrand = (u: number) => {
    const logWeight = logScale + (df / 2 - 1) * Math.log(u) - (u * df) / 4;
    if (logWeight + Math.log(step / 2) < LOG_NEGLIGIBLE) return 0;
    return Math.exp(logWeight) * rangeProbability(q * Math.sqrt(u / 2), ranges, means);
  };
  let total = 0;
  for (let panel = 0; panel < 50; panel++) {
    const part = integratePanel(SIXTEEN_POINTS, panel * step, step, integrand);
    total += part;
    if ((panel + 1) * step >= 2 && part <= 1e-15) break;
  }
  return Math.min(total, 1);
}

/** Lund and Lund's first guess (Algorithm AS 190, 1983). */
function startingQuantile(p: number, means: number, df: number): number {
  const root = Math.sqrt(-2 * Math.log(0.5 - p / 2));
  let t = root + polynomial(PROBIT_NUMERATOR, root) / polynomial(PROBIT_DENOMINATOR, root);
  if (df < 120) t += (t + t ** 3) / df / 4;
  const slope = 0.8832 - 0.2368 * t + (df < 120 ? (1.208 * t - 1.214) / df : 0);
  return t * (slope * Math.log(means - 1) + 1.4142);
}

export const studentizedRange: Cumulative = {
  accepts: (means, df, ranges) => means >= 2 && df >= 2 && ranges >= 1,
  support: halfLine,
  probability: (q, tail, means, df, ranges) =>
    q <= 0 || q === Infinity ? tail.step(q > 0) : tail.fromLower(lowerProbability(q, ranges, means, df)),
  /** The secant method, to four decimals. */
  quantile(p, tail, means, df, ranges) {
    const target = tail.toLower(p);
    const excessAt = (q: number) => (q > 0 ? lowerProbability(q, ranges, means, df) : 0) - target;
    let previous = startingQuantile(target, means, df);
    let previousExcess = excessAt(previous);
    let current = previousExcess > 0 && previous > 1 ? previous - 1 : previous + 1;
    for (let step = 1; step < 50; step++) {
      const excess = excessAt(current);
      const next = Math.max(0, current - (excess * (current - previous)) / (excess - previousExcess));
      if (Math.abs(next - current) < 1e-4) return next;
      [previous, previousExcess, current] = [current, excess, next];
    }
    return NaN;
  },
};
