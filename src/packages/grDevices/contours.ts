/** Contours of a matrix. */
import { arg, builtin } from "../../builtin/index.ts";
import { numbers } from "../../graphics/aesthetics.ts";
import { levelBand, levelCurves } from "../../numeric/contours.ts";
import { doubleVector, listVector, namedList, type Value } from "../../values/index.ts";

function record(parts: Record<string, number[]>): Value {
  return namedList(
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, doubleVector(part)])),
  );
}

export const contours = [
  builtin(".levelCurves(x, y, z, levels)", {
    help: "The curves along which a surface has each level.",
    args: { x: numbers, y: numbers, z: numbers, levels: numbers },
    run: ({ x, y, z, levels }) =>
      listVector(
        [...levels].flatMap((level) =>
          levelCurves(x, y, z, level).map((curve) => record({ level: [level], ...curve })),
        ),
      ),
  }),
  builtin(".levelBand(x, y, z, low, high)", {
    help: "Polygons that cover where a surface is between two levels.",
    args: { x: numbers, y: numbers, z: numbers, low: arg.number, high: arg.number },
    run: ({ x, y, z, low, high }) => record(levelBand(x, y, z, low, high)),
  }),
];
