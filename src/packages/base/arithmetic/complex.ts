/** Making complex numbers and taking them apart. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { modulus, phase, polar } from "../../../numeric/complex.ts";
import { coerce } from "../../../ops/coerce.ts";
import {
  allocateDoubles,
  type Complex,
  type ComplexVector,
  copyVector,
  doubleVector,
  generate,
  isNA,
  isNumeric,
  setNA,
  type Value,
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
      const parts = complexOperand(z, call).data;
      const result = allocateDoubles(parts.length / 2);
      for (let index = 0; index < result.length; index++) {
        // A real NA has an imaginary part of zero.
        if (isNA(parts, 2 * index + 1) || (name !== "Im" && isNA(parts, 2 * index))) setNA(result, index);
        else result[index] = read({ real: parts[2 * index], imaginary: parts[2 * index + 1] });
      }
      return doubleVector(result, z.attributes);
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
    const mirrored = copyVector(complexOperand(z, call));
    const parts = mirrored.data;
    for (let at = 1; at < parts.length; at += 2) if (parts[at] === parts[at]) parts[at] = -parts[at];
    return mirrored;
  },
});
