// The exponential by table and polynomial (Tang, ACM TOMS 15, 1989). The engine inlines it, and it rounds
// correctly, as GNU R's nearly always does, far more often than `Math.exp`.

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

const EXPONENT_BIAS = 1023;
const POWERS_OF_TWO = new Float64Array(2 * EXPONENT_BIAS);
POWERS_OF_TWO[1] = 2.2250738585072014e-308;
for (let index = 2; index < POWERS_OF_TWO.length; index++)
  POWERS_OF_TWO[index] = 2 * POWERS_OF_TWO[index - 1];

export function exponential(x: number): number {
  if (!(x > -700 && x < 700)) return Math.exp(x);
  const steps = Math.floor(x * (32 / Math.LN2) + 0.5) | 0;
  const rest = x - steps * (LOG_TWO_HIGH / 32) - steps * (LOG_TWO_LOW / 32);
  const square = rest * rest;
  const tail = 1 / 24 + rest * (1 / 120) + square * (1 / 720 + rest * (1 / 5040));
  const growth = rest + square * (1 / 2 + rest * (1 / 6) + square * tail);
  const entry = (steps & 31) << 1;
  const root = ROOTS_OF_TWO[entry];
  return (root + (ROOTS_OF_TWO[entry + 1] + root * growth)) * POWERS_OF_TWO[EXPONENT_BIAS + (steps >> 5)];
}
