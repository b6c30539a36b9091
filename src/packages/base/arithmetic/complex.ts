/** Making complex numbers and taking them apart. */
import { arg, builtin, type Invocation, mapElements } from "../../../builtin/index.ts";
import { modulus, phase, polar } from "../../../numeric/complex.ts";
import { coerce } from "../../../ops/coerce.ts";
import {
  type Complex,
  type ComplexVector,
  doubleVector,
  generate,
  isNA,
  isNumeric,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

export const complex = builtin(
  "complex(length.out = 0L, real = numeric(), imaginary = numeric(), modulus = 1, argument = 0)",
  {
    help: "Make complex numbers from their parts, or from a modulus and an argument.",
    args: {
      "length.out": arg.count,
      real: arg.double,
      imaginary: arg.double,
      modulus: arg.optional(arg.double),
      argument: arg.optional(arg.double),
    },
    run({ "length.out": wanted, real, imaginary, modulus, argument }) {
      const isPolar = modulus !== undefined || argument !== undefined;
      const parts = isPolar
        ? [modulus ?? doubleVector([1]), argument ?? doubleVector([0])]
        : [real, imaginary];
      return generate("complex", Math.max(wanted, parts[0].length, parts[1].length), (index) => {
        const [first, second] = parts.map((part) => (part.length === 0 ? 0 : part.at(index % part.length)));
        if (first === null || second === null) return null;
        return isPolar ? polar(first, second) : { real: first, imaginary: second };
      });
    },
  },
);

function complexOperand(z: Value, call: Invocation): ComplexVector {
  return isNumeric(z) || z.type === "complex"
    ? coerce(z, "complex", call)
    : call.fail("non-numeric argument to function");
}

function part(name: string, help: string, read: (z: Complex) => number) {
  return builtin(`${name}(z)`, {
    help,
    args: { z: arg.any },
    dispatch: "Complex",
    run({ z }, call) {
      const numbers = complexOperand(z, call);
      // A real NA has an imaginary part of zero.
      const ofMissing = (index: number) =>
        name === "Im" && !isNA(numbers.data, 2 * index + 1) ? numbers.data[2 * index + 1] : null;
      const element = (index: number) => {
        const number = numbers.at(index);
        return number === null ? ofMissing(index) : read(number);
      };
      return generate("double", numbers.length, element, z.attributes);
    },
  });
}

export const parts = [
  part("Re", "The real part.", (z) => z.real),
  part("Im", "The imaginary part.", (z) => z.imaginary),
  part("Mod", "The distance from zero.", modulus),
  part("Arg", "The angle from the real axis.", phase),
];

export const conjugate = builtin("Conj(z)", {
  help: "The complex conjugate.",
  args: { z: arg.any },
  dispatch: "Complex",
  run({ z }, call) {
    if (isNumeric(z)) return z;
    const mirrored = mapElements("complex", complexOperand(z, call), ({ real, imaginary }) => ({
      real,
      imaginary: -imaginary,
    }));
    return withAttributes(mirrored, z.attributes);
  },
});
