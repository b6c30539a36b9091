/** The kernels of support vector machines, over cases that are the columns of a matrix. */

/** Linear, polynomial, radial and sigmoid, by the codes 0 to 3 that a fitted model stores. */
export interface KernelSettings {
  readonly kernel: number;
  readonly degree: number;
  readonly gamma: number;
  readonly coef0: number;
}

export type Kernel = (first: number, second: number) => number;

export function kernelBetween(
  left: Float64Array,
  right: Float64Array,
  width: number,
  { kernel, degree, gamma, coef0 }: KernelSettings,
): Kernel {
  const product: Kernel = (first, second) => {
    let sum = 0;
    for (let at = 0; at < width; at++) sum += left[first * width + at] * right[second * width + at];
    return sum;
  };
  if (kernel === 0) return product;
  if (kernel === 1) return (first, second) => (gamma * product(first, second) + coef0) ** degree;
  if (kernel === 3) return (first, second) => Math.tanh(gamma * product(first, second) + coef0);
  return (first, second) => {
    let sum = 0;
    for (let at = 0; at < width; at++) {
      const difference = left[first * width + at] - right[second * width + at];
      sum += difference * difference;
    }
    return Math.exp(-gamma * sum);
  };
}

/** Rows of the kernel matrix, the most recently used kept. Single precision, as GNU R's results show. */
export function cachedRows(kernel: Kernel, cases: number, megabytes: number): (row: number) => Float32Array {
  const capacity = Math.max(2, (megabytes * 2 ** 20) / (cases * Float32Array.BYTES_PER_ELEMENT));
  const cache = new Map<number, Float32Array>();
  return (row) => {
    let values = cache.get(row);
    if (values) cache.delete(row);
    else {
      values = new Float32Array(cases);
      for (let column = 0; column < cases; column++) values[column] = kernel(row, column);
      if (cache.size >= capacity) cache.delete(cache.keys().next().value ?? row);
    }
    cache.set(row, values);
    return values;
  };
}
