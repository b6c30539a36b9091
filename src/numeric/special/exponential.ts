// Exponentials, logarithms and powers by table and polynomial (Tang, ACM TOMS 15, 1989, and 16, 1990). They are faster
// than the engine's own, and far more often round correctly, as GNU R's nearly always do.
import { productError } from "../extended.ts";

/** log(2) in two parts, of which the first has so few bits that its multiples are exact. */
const LOG_TWO_HIGH = 0.6931471806019545;
const LOG_TWO_LOW = -4.2009150726810846e-11;

/** 2^(j/32) for j from 0 to 31, each followed by its rounding error. */
const ROOTS_OF_TWO = new Float64Array([
  1.0, 0, 1.0218971486541166, 5.109225e-17, 1.0442737824274138, 8.55189e-17, 1.0671404006768237,
  -7.899854e-17, 1.0905077326652577, -3.046782e-17, 1.1143867425958924, 1.041028e-16, 1.1387886347566916,
  8.912813e-17, 1.1637248587775775, 3.829205e-17, 1.189207115002721, 3.982015e-17, 1.215247359980469,
  -7.712631e-17, 1.241857812073484, 4.658028e-17, 1.2690509571917332, 2.667932e-18, 1.2968395546510096,
  2.53825e-17, 1.3252366431597413, -2.858731e-17, 1.3542555469368927, 7.700948e-17, 1.383909881963832,
  -6.770512e-17, 1.4142135623730951, -9.667293e-17, 1.4451808069770467, -3.023758e-17, 1.4768261459394993,
  -3.483995e-17, 1.5091644275934228, -1.016455e-16, 1.5422108254079407, 7.949835e-17, 1.5759808451078865,
  -1.013692e-17, 1.6104903319492543, 2.470719e-17, 1.645755478153965, -1.012568e-16, 1.681792830507429,
  8.19901e-17, 1.718619298122478, -1.85138e-17, 1.7562521603732995, 2.960141e-17, 1.7947090750031072,
  1.822746e-17, 1.8340080864093424, 3.283107e-17, 1.8741676341103, -6.122763e-17, 1.9152065613971474,
  -1.061995e-16, 1.9571441241754002, 8.960768e-17,
]);

/** log(j/64) for j from 48 to 96, each in two parts like log(2). */
const LOGARITHMS = new Float64Array([
  -0.28768207249231637, 4.05354378028e-11, -0.26706278533674777, 8.77025192484e-11, -0.2468600778374821,
  -9.40437031199e-11, -0.22705745068378747, 4.84413802369e-11, -0.20763936475850642, -1.9738084341e-11,
  -0.18859116989187896, 8.43289401579e-11, -0.16989903687499464, 7.95971626815e-11, -0.15154989808797836,
  -3.92225748036e-11, -0.13353139255195856, -7.25640622027e-11, -0.1158318156376481, 1.12526400522e-10,
  -0.09844007273204625, -8.12062733743e-11, -0.08134563942439854, -2.95538644368e-11, -0.0645385212264955,
  8.89243327063e-11, -0.048009219113737345, -7.26232630102e-11, -0.03174869832582772, 1.12474166241e-11,
  -0.01574835693463683, -3.3502337324e-11, 0.0, 0, 0.015504186507314444, 2.86508105626e-11,
  0.03077165875583887, -8.90851826312e-11, 0.04580953600816429, 2.31299165532e-11, 0.0606246218085289,
  7.90594243412e-12, 0.07522342121228576, 2.53017686338e-11, 0.0896121587138623, -2.41751672992e-11,
  0.10379679361358285, 6.80607153235e-11, 0.11778303561732173, 3.90617248788e-11, 0.1315763578750193,
  -8.63000393162e-11, 0.14518200978636742, 5.81304809001e-11, 0.158605030272156, -9.5517416044e-11,
  0.17185025685466826, 7.19909627194e-11, 0.18492233846336603, 3.06459610172e-11, 0.19782574335113168,
  -2.1211797265e-11, 0.21056476910598576, 1.36387698077e-12, 0.22314355126582086, 4.83888949036e-11,
  0.23556607123464346, 7.81234497575e-11, 0.24783616396598518, -6.14039221668e-11, 0.2599575244821608,
  -4.52347396838e-11, 0.27193371555767953, -7.40377751268e-11, 0.28376817307434976, 5.62948373377e-11,
  0.2954642130061984, -1.12362529833e-10, 0.30702503537759185, -8.26799862983e-11, 0.3184537310153246,
  1.0321002322e-10, 0.3297532864380628, -6.55948052415e-11, 0.3409265868831426, 8.74506197823e-11,
  0.35197642305865884, 9.85193463834e-11, 0.3629054937046021, -1.5233669169e-11, 0.3737164097838104,
  9.77370370005e-12, 0.3844116989057511, 4.58093061156e-12, 0.39499380835331976, -1.12450786031e-10,
  0.4054651081096381, -1.47371292403e-12,
]);

const EXPONENT_BIAS = 1023;
const POWERS_OF_TWO = new Float64Array(2 * EXPONENT_BIAS);
POWERS_OF_TWO[1] = 2.2250738585072014e-308;
for (let index = 2; index < POWERS_OF_TWO.length; index++)
  POWERS_OF_TWO[index] = 2 * POWERS_OF_TWO[index - 1];

const scratch = new Float64Array(1);
const scratchWords = new Int32Array(scratch.buffer);
/** The high word of 0.75, where the logarithm's table starts. */
const THREE_QUARTERS = 0x3fe80000;

const LARGEST_EXPONENT = 700;

export function exponential(x: number): number {
  return Math.abs(x) < LARGEST_EXPONENT ? exponentialOfSum(x, 0) : Math.exp(x);
}

function exponentialOfSum(x: number, correction: number): number {
  const steps = Math.floor(x * (32 / Math.LN2) + 0.5) | 0;
  const rest = x - steps * (LOG_TWO_HIGH / 32) - (steps * (LOG_TWO_LOW / 32) - correction);
  const square = rest * rest;
  const tail = 1 / 24 + rest * (1 / 120) + square * (1 / 720 + rest * (1 / 5040));
  const growth = rest + square * (1 / 2 + rest * (1 / 6) + square * tail);
  const entry = (steps & 31) << 1;
  const root = ROOTS_OF_TWO[entry];
  return (root + (ROOTS_OF_TWO[entry + 1] + root * growth)) * POWERS_OF_TWO[EXPONENT_BIAS + (steps >> 5)];
}

const isOrdinary = (x: number) => x > 1e-300 && x < 1e300;
/** What the last logarithm lost in rounding, which leaves some 15 bits to spare. */
const logarithmError = new Float64Array(1);

export function logarithm(x: number): number {
  if (!isOrdinary(x)) return Math.log(x);
  scratch[0] = x;
  const exponent = (scratchWords[1] - THREE_QUARTERS) >> 20;
  const reduced = x * POWERS_OF_TWO[EXPONENT_BIAS - exponent];
  const nearest = (reduced * 64 + 0.5) | 0;
  const centre = nearest * (1 / 64);
  const inverse = 1 / centre;
  const gap = reduced - centre;
  const ratio = gap * inverse;
  const leading = Math.fround(ratio);
  const square = ratio * ratio;
  const tail = -1 / 6 + ratio * (1 / 7) + square * (-1 / 8 + ratio * (1 / 9));
  const curve = square * (-1 / 2 + ratio * (1 / 3) + square * (-1 / 4 + ratio * (1 / 5) + square * tail));
  const entry = (nearest - 48) << 1;
  const base = exponent * LOG_TWO_HIGH + LOGARITHMS[entry];
  const high = base + leading;
  const low = base - high + leading + (exponent * LOG_TWO_LOW + LOGARITHMS[entry + 1]);
  const rest = low + ((gap - leading * centre) * inverse + curve);
  const rounded = high + rest;
  logarithmError[0] = high - rounded + rest;
  return rounded;
}

/** `x ** y`. */
export function realPower(x: number, y: number): number {
  if (!(isOrdinary(x) && Math.abs(y) < 1000)) return x ** y;
  const log = logarithm(x);
  const product = y * log;
  if (!(Math.abs(product) < LARGEST_EXPONENT)) return x ** y;
  return exponentialOfSum(product, productError(y, log, product) + y * logarithmError[0]);
}
