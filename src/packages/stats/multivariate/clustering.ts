/** The loops behind `dist`, `hclust`, `cutree` and `kmeans`, whose R code checks the arguments. */
import { arg, builtin } from "../../../builtin/index.ts";
import { agglomerate, cutTree, leafOrder } from "../../../numeric/clustering/agglomeration.ts";
import { pairwiseDistances } from "../../../numeric/clustering/distances.ts";
import { hartiganWong, lloyd, macQueen, Partition } from "../../../numeric/clustering/k-means.ts";
import { allFinite, transpose } from "../../../numeric/linear/dense.ts";
import { denseOf } from "../../../ops/matrices.ts";
import {
  allocate,
  doubleVector,
  integer,
  integerVector,
  namedList,
  shapeAttributes,
} from "../../../values/index.ts";

export const distances = builtin(".pairwiseDistances(x, method, p)", {
  help: "Distances between the rows of a matrix.",
  args: { x: arg.double, method: arg.string, p: arg.number },
  run({ x, method, p }, call) {
    const points = denseOf(x, call);
    const result = allocate("double", Math.max(0, (points.rows * (points.rows - 1)) / 2));
    const values = result.data;
    if (pairwiseDistances(points, method, p, values)) return result;
    for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) result.put(i, null);
    return result;
  },
});

export const fullDistances = builtin(".distanceMatrix(d, size)", {
  help: "The symmetric matrix with a given lower triangle and a zero diagonal.",
  args: { d: arg.double, size: arg.count },
  run({ d, size }) {
    const result = allocate("double", size * size);
    const [from, to] = [d.data, result.data];
    to.fill(0);
    for (let j = 0, at = 0; j < size; j++)
      for (let i = j + 1; i < size; i++, at++) {
        to[i + j * size] = to[j + i * size] = from[at];
        if (Number.isNaN(from[at]))
          for (const place of [i + j * size, j + i * size]) result.put(place, d.at(at));
      }
    result.attributes = shapeAttributes([size, size]);
    return result;
  },
});

export const agglomeration = builtin(".agglomerate(d, members, method)", {
  help: "The merges of hierarchical clustering.",
  args: {
    d: arg.double,
    members: arg.double,
    method: arg.choice(
      "ward.D",
      "ward.D2",
      "single",
      "complete",
      "average",
      "mcquitty",
      "median",
      "centroid",
    ),
  },
  run({ d, members, method }, call) {
    const squared = method === "ward.D2";
    if (!allFinite(d.data)) call.fail("NA/NaN/Inf in foreign function call (arg 10)");
    const working = d.data.slice();
    if (squared) for (let i = 0; i < working.length; i++) working[i] *= working[i];
    const linkage = squared || method === "ward.D" ? "ward" : method;
    const { merges, heights } = agglomerate(working, members.data.slice(), linkage);
    return namedList({
      merge: integerVector(merges, shapeAttributes([heights.length, 2])),
      height: doubleVector(squared ? heights.map(Math.sqrt) : heights),
      order: integerVector(leafOrder(merges)),
    });
  },
});

export const treeCut = builtin(".cutTree(merge, groups)", {
  help: "The group of each leaf of a tree.",
  args: { merge: arg.integer, groups: arg.count },
  run: ({ merge, groups }) => integerVector(cutTree(merge.data, groups)),
});

export const kMeans = builtin(".kMeans(x, centers, algorithm, most)", {
  help: "One run of k-means from given centres.",
  args: { x: arg.double, centers: arg.double, algorithm: arg.string, most: arg.count },
  run({ x, centers, algorithm, most }, call) {
    const partition = new Partition(transpose(denseOf(x, call)), transpose(denseOf(centers, call)));
    const improve =
      algorithm === "Hartigan-Wong" ? hartiganWong : algorithm === "MacQueen" ? macQueen : lloyd;
    const passes = improve(partition, most);
    const { rows, columns, values } = transpose(partition.centres);
    return namedList({
      cluster: integerVector(partition.clusters.map((cluster) => cluster + 1)),
      centers: doubleVector(values, shapeAttributes([rows, columns])),
      withinss: doubleVector(partition.withinSquares()),
      size: integerVector(partition.sizes),
      iter: integer(passes),
    });
  },
});
