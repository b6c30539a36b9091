import type { Centred } from "../moments.ts";
import { dense } from "./dense.ts";
import { multiply } from "./multiply.ts";

/** Every pair's covariance, in ordinary precision. */
export function covarianceMatrix(samples: readonly Centred[]): Float64Array {
  const rows = samples[0].values.length;
  const deviations = dense(rows, samples.length);
  for (let j = 0; j < samples.length; j++) {
    const { values, mean: centre } = samples[j];
    for (let i = 0; i < rows; i++) deviations.values[i + j * rows] = values[i] - centre;
  }
  const { values } = multiply(deviations, deviations, { transposeLeft: true });
  for (let cell = 0; cell < values.length; cell++) values[cell] /= rows - 1;
  return values;
}
