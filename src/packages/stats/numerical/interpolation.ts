import { arg, builtin } from "../../../builtin/index.ts";
import { fitSpline, interpolate } from "../../../numeric/interpolation.ts";
import { allocate, doubleVector, generate, namedList } from "../../../values/index.ts";

export const interpolation = builtin(".interpolate(x, y, points, left = NA, right = NA, f = NULL)", {
  help: "Interpolate between sorted knots: linearly or, given `f`, by steps.",
  args: {
    x: arg.double,
    y: arg.double,
    points: arg.double,
    left: arg.double,
    right: arg.double,
    f: arg.nullable(arg.number),
  },
  run({ x: { data: knots }, y: { data: heights }, points, left, right, f }) {
    return generate("double", points.length, (index) => {
      const point = points.at(index);
      if (point === null || Number.isNaN(point)) return point;
      if (point < knots[0]) return left.at(0);
      return point > knots[knots.length - 1] ? right.at(0) : interpolate(knots, heights, point, f);
    });
  },
});

export const splinePieces = builtin(".splinePieces(x, y, ends)", {
  help: "The coefficients of the cubic spline through sorted knots.",
  args: { x: arg.double, y: arg.double, ends: arg.choice("fmm", "natural", "periodic") },
  run({ x, y, ends }) {
    const { linear, quadratic, cubic } = fitSpline(x.data, y.data, ends);
    return namedList({ b: doubleVector(linear), c: doubleVector(quadratic), d: doubleVector(cubic) });
  },
});

export const linearBins = builtin(".linearBins(positions, weights, size)", {
  help: "Share each weight between the two nearest of the points 0, 1, ..., size - 1.",
  args: { positions: arg.double, weights: arg.double, size: arg.count },
  run({ positions: { data: positions }, weights: { data: weights }, size }) {
    const bins = allocate("double", size);
    const masses = bins.data;
    for (let index = 0; index < positions.length; index++) {
      const below = Math.floor(positions[index]);
      const share = positions[index] - below;
      if (below >= 0 && below < size) masses[below] += weights[index] * (1 - share);
      if (below >= -1 && below < size - 1) masses[below + 1] += weights[index] * share;
    }
    return bins;
  },
});
