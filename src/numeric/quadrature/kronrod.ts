import { SMALLEST_NORMAL } from "../special/elementary.ts";

/** Evaluates a function at many points at once. */
export type Integrand = (points: Float64Array) => Float64Array;

/** A Gauss-Kronrod pair. Each row is a node with its Kronrod and Gauss weights; the last is the centre. */
export type KronrodRule = readonly (readonly [number, number, number])[];

export const KRONROD_21: KronrodRule = [
  [
    0.973906528517171720077964012084452, 0.03255816230796472747881897245939,
    0.066671344308688137593568809893332,
  ],
  [
    0.865063366688984510732096688423493, 0.07503967481091995276704314091619,
    0.149451349150580593145776339657697,
  ],
  [
    0.679409568299024406234327365114874, 0.109387158802297641899210590325805,
    0.219086362515982043995534934228163,
  ],
  [
    0.433395394129247190799265943165784, 0.134709217311473325928054001771707,
    0.269266719309996355091226921569469,
  ],
  [
    0.14887433898163121088482600112972, 0.147739104901338491374841515972068,
    0.295524224714752870173815619188338,
  ],
  [0.995657163025808080735527280689003, 0.011694638867371874278064396062192, 0],
  [0.930157491355708226001207180059508, 0.05475589657435199603138130024458, 0],
  [0.780817726586416897063717578345042, 0.093125454583697605535065465083366, 0],
  [0.562757134668604683339000099272694, 0.123491976262065851077958109831074, 0],
  [0.294392862701460198131126603103866, 0.142775938577060080797094273138717, 0],
  [0, 0.149445554002916905664936468389821, 0],
];

export const KRONROD_15: KronrodRule = [
  [0.991455371120812639206854697526329, 0.02293532201052922496373200805897, 0],
  [
    0.949107912342758524526189684047851, 0.063092092629978553290700663189204,
    0.129484966168869693270611432679082,
  ],
  [0.864864423359769072789712788640926, 0.104790010322250183839876322541518, 0],
  [
    0.741531185599394439863864773280788, 0.140653259715525918745189590510238,
    0.27970539148927666790146777142378,
  ],
  [0.58608723546769113029414483825873, 0.16900472663926790282658342659855, 0],
  [
    0.405845151377397166906606412076961, 0.190350578064785409913256402421014,
    0.381830050505118944950369775488975,
  ],
  [0.207784955007898467600689403773245, 0.204432940075298892414161999234649, 0],
  [0, 0.209482141084727828012999174891714, 0.417959183673469387755102040816327],
];

export interface Estimate {
  readonly value: number;
  readonly error: number;
}

export interface Panel extends Estimate {
  readonly start: number;
  readonly end: number;
  /** The integral of the absolute value. */
  readonly magnitude: number;
  /** The integral of the distance from the mean, which caps the error. */
  readonly variation: number;
}

/** Applies the rule once, with the error estimate of QUADPACK (Piessens and others, 1983). */
export function integratePanel(f: Integrand, rule: KronrodRule, start: number, end: number): Panel {
  const pairs = rule.length - 1;
  const centre = (start + end) / 2;
  const half = (end - start) / 2;
  const points = new Float64Array(2 * pairs + 1).fill(centre);
  for (let i = 0; i < pairs; i++) {
    points[2 * i + 1] -= half * rule[i][0];
    points[2 * i + 2] += half * rule[i][0];
  }
  const heights = f(points);
  const weigh = (column: number, transform = (height: number) => height) => {
    let total = rule[pairs][column] * transform(heights[0]);
    for (let i = 0; i < pairs; i++)
      total += rule[i][column] * (transform(heights[2 * i + 1]) + transform(heights[2 * i + 2]));
    return total;
  };
  const kronrod = weigh(1);
  const magnitude = weigh(1, Math.abs) * Math.abs(half);
  const variation = weigh(1, (height) => Math.abs(height - kronrod / 2)) * Math.abs(half);
  let error = Math.abs((kronrod - weigh(2)) * half);
  if (variation !== 0 && error !== 0) error = variation * Math.min(1, ((200 * error) / variation) ** 1.5);
  if (magnitude > SMALLEST_NORMAL / (50 * Number.EPSILON))
    error = Math.max(50 * Number.EPSILON * magnitude, error);
  return { start, end, value: kronrod * half, error, magnitude, variation };
}
