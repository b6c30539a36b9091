/** The loops behind `runmed` and `ksmooth`. */
import { arg, builtin } from "../../../builtin/index.ts";
import { kernelAverages, runningMedian } from "../../../numeric/smoothing/running.ts";
import { doubleVector } from "../../../values/index.ts";

export const medians = builtin(".runningMedian(y, width)", {
  help: "Running medians, with the ends kept.",
  args: { y: arg.double, width: arg.count },
  run: ({ y, width }) => doubleVector(runningMedian(y.data, width)),
});

export const averages = builtin(".kernelAverages(x, y, points, bandwidth, normal)", {
  help: "Kernel-weighted means at some points.",
  args: { x: arg.double, y: arg.double, points: arg.double, bandwidth: arg.number, normal: arg.flag },
  run: ({ x, y, points, bandwidth, normal }) =>
    doubleVector(kernelAverages(x.data, y.data, points.data, bandwidth, normal)),
});
