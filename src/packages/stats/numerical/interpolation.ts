import { arg, builtin } from "../../../builtin/index.ts";
import { fitSpline, interpolate } from "../../../numeric/interpolation.ts";
import { orderRows } from "../../../ops/ordering.ts";
import { allocate, doubleVector, namedList } from "../../../values/index.ts";

export const usablePoints = builtin(".usablePoints(x, y, sorting, dropMissing)", {
  help: "Points without the incomplete ones, and if `sorting` in increasing order of x.",
  args: { x: arg.double, y: arg.double, sorting: arg.flag, dropMissing: arg.flag },
  run({ x, y, sorting, dropMissing }, call) {
    if (x.length !== y.length) call.fail("'x' and 'y' lengths differ");
    const order = sorting ? orderRows([x]) : undefined;
    const places = allocate("double", x.length);
    const heights = allocate("double", x.length);
    let count = 0;
    for (let index = 0; index < x.length; index++) {
      const row = order ? order[index] : index;
      const place = x.data[row];
      if (!dropMissing && Number.isNaN(place))
        call.fail("approx(x,y, .., na.rm=FALSE): NA values in x are not allowed");
      if (dropMissing && (Number.isNaN(place) || Number.isNaN(y.data[row]))) continue;
      places.put(count, place);
      heights.put(count++, y.at(row));
    }
    return namedList({
      x: doubleVector(places.data.subarray(0, count)),
      y: doubleVector(heights.data.subarray(0, count)),
    });
  },
});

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
    const result = allocate("double", points.length);
    const { data: places } = points;
    const { data: values } = result;
    for (let index = 0; index < places.length; index++) {
      const place = places[index];
      if (place >= knots[0] && place <= knots[knots.length - 1])
        values[index] = interpolate(knots, heights, place, f);
      else if (Number.isNaN(place)) result.put(index, points.at(index));
      else result.put(index, (place < knots[0] ? left : right).at(0));
    }
    return result;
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
