// Jenkins and Traub, "A three-stage variable-shift iteration for polynomial zeros", 1970. The shifts are
// those of their Algorithm 419, which decide the order in which GNU R lists the roots.

export type Complex = readonly [real: number, imaginary: number];
/** Coefficients, from the highest power down. */
type Polynomial = readonly Complex[];

const ZERO: Complex = [0, 0];
const [COSINE_94, SINE_94] = [-0.06975647374412529, 0.9975640502598242];
const PRODUCT_ERROR = 2 * Math.SQRT2 * Number.EPSILON;

const modulus = (z: Complex) => Math.hypot(z[0], z[1]);
const plus = (a: Complex, b: Complex): Complex => [a[0] + b[0], a[1] + b[1]];
const multiplyAdd = (a: Complex, b: Complex, c: Complex): Complex => [
  a[0] * b[0] - a[1] * b[1] + c[0],
  a[0] * b[1] + a[1] * b[0] + c[1],
];

/** `-a / b`, by Smith's method. */
function negatedRatio([real, imaginary]: Complex, b: Complex): Complex {
  if (Math.abs(b[0]) >= Math.abs(b[1])) {
    const ratio = b[1] / b[0];
    const scale = b[0] + ratio * b[1];
    return [(-real - imaginary * ratio) / scale, (real * ratio - imaginary) / scale];
  }
  const ratio = b[0] / b[1];
  const scale = b[1] + ratio * b[0];
  return [(-real * ratio - imaginary) / scale, (real - imaginary * ratio) / scale];
}

/** Horner's partial sums: the quotient by `z - point`, followed by the value. */
function divideAt(polynomial: Polynomial, point: Complex): Complex[] {
  const sums = [polynomial[0]];
  for (let i = 1; i < polynomial.length; i++) sums.push(multiplyAdd(sums[i - 1], point, polynomial[i]));
  return sums;
}

/** Cauchy's lower bound on the moduli of the roots, to two digits. */
function rootBound(polynomial: Polynomial): number {
  const degree = polynomial.length - 1;
  const sizes = polynomial.map(
    (coefficient, i): Complex => [(i === degree ? -1 : 1) * modulus(coefficient), 0],
  );
  const constant = -sizes[degree][0];
  let x = Math.min(
    Math.exp((Math.log(constant) - Math.log(sizes[0][0])) / degree),
    constant / sizes[degree - 1][0],
  );
  while (divideAt(sizes, [x * 0.1, 0])[degree][0] > 0) x *= 0.1;
  for (let step = x; Math.abs(step / x) > 0.005; x -= step) {
    const sums = divideAt(sizes, [x, 0]);
    step = sums[degree][0] / divideAt(sums.slice(0, degree), [x, 0])[degree - 1][0];
  }
  return x;
}

/** The auxiliary polynomial H, which the iteration drives towards P without its nearest root. */
class Iteration {
  private readonly degree: number;

  constructor(
    private readonly polynomial: Polynomial,
    public auxiliary: Polynomial,
  ) {
    this.degree = polynomial.length - 1;
  }

  /** The step `-P / H` from `shift`, where P's partial sums are `sums`. With `advance`, H moves on first. */
  step(shift: Complex, sums: Polynomial, advance: boolean): Complex {
    const { degree } = this;
    const quotient = divideAt(this.auxiliary, shift);
    const vanishes =
      modulus(quotient[degree - 1]) <= 10 * Number.EPSILON * modulus(this.auxiliary[degree - 1]);
    const step = vanishes ? ZERO : negatedRatio(sums[degree], quotient[degree - 1]);
    if (!advance) return step;
    const rest = quotient.slice(0, -1);
    this.auxiliary = vanishes
      ? [ZERO, ...rest]
      : [sums[0], ...rest.map((term, i) => multiplyAdd(step, term, sums[i + 1]))];
    return this.step(shift, sums, false);
  }

  /** Stage two: a fixed shift, until the estimate settles twice running. */
  fixedShift(shift: Complex, steps: number): Complex | undefined {
    const sums = divideAt(this.polynomial, shift);
    let step = this.step(shift, sums, false);
    for (let count = 1, settled = 0, testing = true; count <= steps; count++) {
      const previous = step;
      step = this.step(shift, sums, true);
      if (step === ZERO || !testing || count === steps) continue;
      const change = modulus([step[0] - previous[0], step[1] - previous[1]]);
      settled = change < modulus(plus(shift, step)) / 2 ? settled + 1 : 0;
      if (settled < 2) continue;
      const root = new Iteration(this.polynomial, this.auxiliary).variableShift(plus(shift, step));
      if (root) return root;
      testing = false;
    }
    return this.variableShift(plus(shift, step));
  }

  /** Stage three: the shift follows the estimate, until P is within its rounding error of zero. */
  private variableShift(start: Complex): Complex | undefined {
    let shift = start;
    for (let count = 0, nudged = false, previous = Infinity, relativeStep = 1; count < 10; count++) {
      let sums = divideAt(this.polynomial, shift);
      const size = modulus(sums[this.degree]);
      if (size <= 20 * roundingBound(sums, modulus(shift))) return shift;
      if (!nudged && size >= previous && relativeStep < 0.05) {
        // Stalled in a cluster: a few fixed steps from nearby make one root dominate.
        const nudge = Math.sqrt(Math.max(Number.EPSILON, relativeStep));
        shift = multiplyAdd(shift, [1 + nudge, nudge], ZERO);
        sums = divideAt(this.polynomial, shift);
        for (let i = 0; i < 5; i++) this.step(shift, sums, true);
        [nudged, previous] = [true, Infinity];
      } else if (size * 0.1 > previous) return undefined;
      else previous = size;
      const step = this.step(shift, sums, true);
      if (step !== ZERO) relativeStep = modulus(step) / modulus(shift);
      shift = plus(shift, step);
    }
    return undefined;
  }
}

/** Adams's bound on the rounding error of Horner's rule. */
function roundingBound(sums: Polynomial, radius: number): number {
  const unit = Number.EPSILON + PRODUCT_ERROR;
  const total = sums.reduce(
    (bound, sum) => bound * radius + modulus(sum),
    (modulus(sums[0]) * PRODUCT_ERROR) / unit,
  );
  return total * unit - modulus(sums[sums.length - 1]) * PRODUCT_ERROR;
}

function findOneRoot(polynomial: Polynomial, nextDirection: () => Complex): Complex | undefined {
  const degree = polynomial.length - 1;
  const radius = rootBound(polynomial);
  const derivative = polynomial
    .slice(0, degree)
    .map(
      ([real, imaginary], i): Complex => [
        ((degree - i) * real) / degree,
        ((degree - i) * imaginary) / degree,
      ],
    );
  // Stage one: no shift, which brings out the smallest roots.
  const unshifted = new Iteration(polynomial, derivative);
  for (let i = 0; i < 5; i++) unshifted.step(ZERO, polynomial, true);
  for (let attempt = 0; attempt < 18; attempt++) {
    const [cosine, sine] = nextDirection();
    const root = new Iteration(polynomial, unshifted.auxiliary).fixedShift(
      [radius * cosine, radius * sine],
      10 * ((attempt % 9) + 1),
    );
    if (root) return root;
  }
  return undefined;
}

/** All roots, or nothing if the iteration fails. The leading coefficient is not zero. */
export function polynomialRoots(coefficients: Polynomial): Complex[] | undefined {
  const roots: Complex[] = [];
  let polynomial = coefficients;
  let direction: Complex = [Math.SQRT1_2, -Math.SQRT1_2];
  const nextDirection = () => {
    direction = multiplyAdd([COSINE_94, SINE_94], direction, ZERO);
    return direction;
  };
  while (polynomial.length > 1) {
    let root: Complex | undefined = ZERO;
    if (modulus(polynomial[polynomial.length - 1]) !== 0) {
      root =
        polynomial.length === 2
          ? negatedRatio(polynomial[1], polynomial[0])
          : findOneRoot(polynomial, nextDirection);
    }
    if (!root) return undefined;
    roots.push(root);
    polynomial = divideAt(polynomial, root).slice(0, -1);
  }
  return roots;
}
