/** Complex arithmetic and elementary functions, with C99's branch cuts. */
import { power } from "./scalar-arithmetic.ts";

export interface ComplexNumber {
  readonly real: number;
  readonly imaginary: number;
}
type Unary = (z: ComplexNumber) => ComplexNumber;
type Binary = (z: ComplexNumber, w: ComplexNumber) => ComplexNumber;

export const complex = (real: number, imaginary: number): ComplexNumber => ({ real, imaginary });
const ONE = complex(1, 0);

export const modulus = (z: ComplexNumber): number => Math.hypot(z.real, z.imaginary);
export const phase = (z: ComplexNumber): number => Math.atan2(z.imaginary, z.real);
export const polar = (radius: number, angle: number) =>
  complex(radius * Math.cos(angle), radius * Math.sin(angle));
export const scale = (z: ComplexNumber, factor: number) => complex(z.real * factor, z.imaginary * factor);
export const add: Binary = (z, w) => complex(z.real + w.real, z.imaginary + w.imaginary);
export const subtract: Binary = (z, w) => complex(z.real - w.real, z.imaginary - w.imaginary);
export const multiply: Binary = (z, w) =>
  complex(z.real * w.real - z.imaginary * w.imaginary, z.real * w.imaginary + z.imaginary * w.real);

/** Smith's (1962) division, which avoids overflow. */
export const divide: Binary = (z, w) => {
  if (w.real === 0 && w.imaginary === 0) return complex(z.real / 0, z.imaginary / 0);
  if (Math.abs(w.real) >= Math.abs(w.imaginary)) {
    const ratio = w.imaginary / w.real;
    const denominator = w.real + w.imaginary * ratio;
    return complex(
      (z.real + z.imaginary * ratio) / denominator,
      (z.imaginary - z.real * ratio) / denominator,
    );
  }
  const ratio = w.real / w.imaginary;
  const denominator = w.real * ratio + w.imaginary;
  return complex((z.real * ratio + z.imaginary) / denominator, (z.imaginary * ratio - z.real) / denominator);
};

function wholePower(z: ComplexNumber, exponent: number): ComplexNumber {
  if (exponent < 0) return divide(ONE, wholePower(z, -exponent));
  if (exponent <= 1) return exponent === 0 ? ONE : z;
  const half = wholePower(multiply(z, z), exponent >> 1);
  return exponent & 1 ? multiply(half, z) : half;
}

export const raise: Binary = (z, w) => {
  if (w.imaginary === 0 && z.real === 0 && z.imaginary === 0) return complex(power(0, w.real), 0);
  if (w.imaginary === 0 && Number.isInteger(w.real) && Math.abs(w.real) <= 65536)
    return wholePower(z, w.real);
  return exp(multiply(w, log(z)));
};

const timesI: Unary = (z) => complex(-z.imaginary, z.real);
const overI: Unary = (z) => complex(z.imaginary, -z.real);

export const exp: Unary = (z) => polar(Math.exp(z.real), z.imaginary);
export const log: Unary = (z) => complex(Math.log(modulus(z)), phase(z));
export const sqrt: Unary = (z) => {
  const larger = Math.sqrt((modulus(z) + Math.abs(z.real)) / 2);
  if (larger === 0) return complex(0, z.imaginary);
  const smaller = z.imaginary / (2 * larger);
  if (z.real >= 0) return complex(larger, smaller);
  return complex(Math.abs(smaller), z.imaginary < 0 || Object.is(z.imaginary, -0) ? -larger : larger);
};
export const sinh: Unary = (z) =>
  complex(Math.sinh(z.real) * Math.cos(z.imaginary), Math.cosh(z.real) * Math.sin(z.imaginary));
export const cosh: Unary = (z) =>
  complex(Math.cosh(z.real) * Math.cos(z.imaginary), Math.sinh(z.real) * Math.sin(z.imaginary));
export const tanh: Unary = (z) =>
  Math.abs(z.real) > 25 ? complex(Math.sign(z.real), 0) : divide(sinh(z), cosh(z));
export const sin: Unary = (z) => overI(sinh(timesI(z)));
export const cos: Unary = (z) => cosh(timesI(z));
export const tan: Unary = (z) => overI(tanh(timesI(z)));
export const asin: Unary = (z) => overI(log(add(timesI(z), sqrt(subtract(ONE, multiply(z, z))))));
export const acos: Unary = (z) => subtract(complex(Math.PI / 2, 0), asin(z));
export const atanh: Unary = (z) => scale(subtract(log(add(ONE, z)), log(subtract(ONE, z))), 0.5);
export const atan: Unary = (z) => overI(atanh(timesI(z)));
export const asinh: Unary = (z) => overI(asin(timesI(z)));
export const acosh: Unary = (z) => timesI(acos(z));
