import { arg, builtin, invalidArgument } from "../../builtin/index.ts";
import { allocateIntegers, integerVector, listVector, NULL } from "../../values/index.ts";

export const cellSources = builtin(".cellSources(rows, columns, height, width, absent)", {
  help: "For each column of a wide table, which value is in each cell, or `absent`. NULL if two share a cell.",
  args: { rows: arg.integer, columns: arg.integer, height: arg.count, width: arg.count, absent: arg.integer },
  run({ rows, columns, height, width, absent }, call) {
    if (rows.length !== columns.length) return call.fail(invalidArgument("columns"));
    const [empty] = absent.data;
    const sources = Array.from({ length: width }, () => allocateIntegers(height).fill(empty));
    const [down, across] = [rows.data, columns.data];
    for (let index = 0; index < down.length; index++) {
      if (!(across[index] >= 1 && across[index] <= width)) continue;
      const cells = sources[across[index] - 1];
      if (cells[down[index] - 1] !== empty) return NULL;
      cells[down[index] - 1] = index + 1;
    }
    return listVector(sources.map((cells) => integerVector(cells)));
  },
});
