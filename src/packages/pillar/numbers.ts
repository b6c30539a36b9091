/** Numbers as a tibble shows them: a few significant digits each, aligned on the decimal point. */
import { arg, builtin } from "../../builtin/index.ts";
import { roundHalfEven } from "../../numeric/rounding.ts";
import { widest } from "../../text/width.ts";
import { characterVector } from "../../values/index.ts";

interface Parts {
  readonly whole: string;
  /** With its point, which alone tells that a fraction was rounded away. */
  readonly fraction: string;
  readonly exponent: number | null;
}

function isWhole(value: number): boolean {
  const nearest = Math.round(value);
  return Math.abs(value - nearest) <= 2 * Number.EPSILON * 2 ** Math.round(Math.log2(value));
}

function split(value: number | null, figures: number, scientific: boolean): Parts {
  if (value === null || value === 0 || !Number.isFinite(value))
    return { whole: String(value ?? "NA").replace("Infinity", "Inf"), fraction: "", exponent: null };
  const power = Math.floor(Math.log10(Math.abs(value)));
  const exponent = scientific ? Number(value.toExponential(figures - 1).split("e")[1]) : null;
  const size = Math.abs(value) / 10 ** (exponent ?? 0);
  let decimals = Math.min(Math.max(figures - 1 - (scientific ? 0 : power), 0), 300);
  while (decimals > 0 && isWhole(size * 10 ** (decimals - 1))) decimals--;
  const digits = BigInt(roundHalfEven(size * 10 ** decimals))
    .toString()
    .padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  const fraction = decimals > 0 || !isWhole(size) ? `.${digits.slice(point)}` : "";
  return { whole: (value < 0 ? "-" : "") + digits.slice(0, point), fraction, exponent };
}

function exponentTexts(parts: readonly Parts[]): string[] {
  const isSigned = parts.some(({ exponent }) => (exponent ?? 0) < 0);
  const width = widest(parts.map(({ exponent }) => String(Math.abs(exponent ?? 0))));
  return parts.map(({ exponent }) => {
    if (exponent === null) return "";
    return `e${exponent < 0 ? "-" : isSigned ? "+" : ""}${String(Math.abs(exponent)).padStart(width)}`;
  });
}

export const alignNumbers = builtin(".alignNumbers(x, figures, scientific)", {
  help: "Format numbers to one width, in fixed or scientific notation.",
  args: { x: arg.double, figures: arg.count, scientific: arg.flag },
  run({ x, figures, scientific }) {
    const parts = Array.from({ length: x.length }, (_, index) => split(x.at(index), figures, scientific));
    const exponents = exponentTexts(parts);
    const left = widest(parts.map(({ whole }) => whole));
    const middle = widest(parts.map(({ fraction }) => fraction));
    const right = widest(exponents);
    return characterVector(
      parts.map(
        ({ whole, fraction }, index) =>
          whole.padStart(left) + fraction.padEnd(middle) + exponents[index].padEnd(right),
      ),
    );
  },
});
