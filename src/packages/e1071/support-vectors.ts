/** The numerical parts of `svm` and its predictions. Cases are columns, so that each is contiguous. */
import { arg, builtin, type Invocation, invalidArgument } from "../../builtin/index.ts";
import { allocateDoubles, type DoubleVector, dimOf, doubleVector } from "../../values/index.ts";
import { DualSolver } from "./dual-solver.ts";
import { kernelBetween } from "./kernel.ts";

const kernelReaders = { kernel: arg.count, degree: arg.count, gamma: arg.number, coef0: arg.number };

function shapeOf(matrix: DoubleVector, call: Invocation): Int32Array {
  const dim = dimOf(matrix);
  return dim?.length === 2 ? dim : call.fail(invalidArgument("x"));
}

export const solveMargin = builtin(
  ".solveMargin(x, targets, bounds, kernel, degree, gamma, coef0, tolerance, shrinking, cachesize)",
  {
    help: "The intercept of a support vector machine, followed by its dual coefficients.",
    args: {
      x: arg.double,
      targets: arg.double,
      bounds: arg.double,
      ...kernelReaders,
      tolerance: arg.number,
      shrinking: arg.flag,
      cachesize: arg.number,
    },
    run(settings, call) {
      const { x, targets, bounds } = settings;
      const [width, cases] = shapeOf(x, call);
      if (bounds.length !== targets.length) call.fail(invalidArgument("bounds"));
      const kernel = kernelBetween(x.data, x.data, width, settings);
      const solver = new DualSolver({
        ...settings,
        kernel,
        cases,
        targets: targets.data,
        bounds: bounds.data,
      });
      if (!solver.solve(() => call.checkpoint())) call.warn("reaching max number of iterations");
      const result = allocateDoubles(targets.length + 1);
      result[0] = solver.intercept();
      result.set(solver.coefficients, 1);
      return doubleVector(result);
    },
  },
);

export const kernelSums = builtin(".kernelSums(x, vectors, weights, kernel, degree, gamma, coef0)", {
  help: "For each case, and each column of weights, the weighted sum of its kernel with the support vectors.",
  args: { x: arg.double, vectors: arg.double, weights: arg.double, ...kernelReaders },
  run(settings, call) {
    const [width, cases] = shapeOf(settings.x, call);
    const [count, machines] = shapeOf(settings.weights, call);
    if (settings.vectors.length !== width * count) call.fail("test data does not match model !");
    const kernel = kernelBetween(settings.x.data, settings.vectors.data, width, settings);
    const weights = settings.weights.data;
    const sums = allocateDoubles(cases * machines).fill(0);
    for (let row = 0; row < cases; row++) {
      call.checkpoint();
      for (let vector = 0; vector < count; vector++) {
        const value = kernel(row, vector);
        for (let machine = 0; machine < machines; machine++)
          sums[machine * cases + row] += weights[machine * count + vector] * value;
      }
    }
    return doubleVector(sums);
  },
});
