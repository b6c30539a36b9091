import { arg, builtin, reader } from "../../../builtin/index.ts";
import { transformAxis } from "../../../numeric/fourier.ts";
import { coerce } from "../../../ops/coerce.ts";
import { box, copyVector, dimOf, isNumeric } from "../../../values/index.ts";

/** A complex copy, to transform in place. */
const signal = reader((result, _name, call) => {
  const value = box(result);
  if (value.type === "complex") return copyVector(value);
  return isNumeric(value) ? coerce(value, "complex", call) : call.fail("non-numeric argument");
});

export const fft = builtin("fft(z, inverse = FALSE)", {
  help: "The discrete Fourier transform of a vector or array, not normalised.",
  args: { z: signal, inverse: arg.flag },
  run({ z, inverse }) {
    let stride = 1;
    for (const extent of z.length > 1 ? (dimOf(z) ?? [z.length]) : []) {
      transformAxis(z.data, extent, stride, inverse);
      stride *= extent;
    }
    return z;
  },
});

export const mvfft = builtin("mvfft(z, inverse = FALSE)", {
  help: "The discrete Fourier transform of each column.",
  args: { z: signal, inverse: arg.flag },
  run({ z, inverse }, call) {
    const dim = dimOf(z);
    if (dim?.length !== 2) return call.fail("vector-valued (multivariate) series required");
    if (z.length > 0) transformAxis(z.data, dim[0], 1, inverse);
    return z;
  },
});
