/** The kernels of merging and summing by group, for the R code that composes them. */
import { arg, builtin } from "../../../builtin/index.ts";
import { coerce, doublesOf } from "../../../ops/coerce.ts";
import { consecutive, gatherIntegers } from "../../../ops/gather.ts";
import { distinctRows } from "../../../ops/hashing.ts";
import {
  atomicColumns,
  dataFrame,
  heightOf,
  oneBased,
  takeRows,
  zeroBased,
} from "../../../tables/columns.ts";
import { joinRows } from "../../../tables/grouping.ts";
import { allocateDoubles, doubleVector, namedList, namesOf } from "../../../values/index.ts";

export const rowIds = builtin(".frameRowIds(columns, rows)", {
  help: "Number the distinct rows of some columns in order of first appearance.",
  args: { columns: arg.list, rows: arg.count },
  run: ({ columns, rows }, call) => oneBased(distinctRows(atomicColumns(columns.data, call), rows).ids),
});

/**
 * Shell's sort (1959) with Knuth's gaps, in place, returning where each id came from. It is not stable, and
 * the way that it shuffles ties is the order of the rows that GNU R's `merge` gives.
 */
function shellOrder(ids: Int32Array): Int32Array {
  const order = consecutive(ids.length);
  let gap = 1;
  while (gap <= ids.length / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap = Math.floor(gap / 3)) {
    for (let next = gap; next < ids.length; next++) {
      const id = ids[next];
      const row = order[next];
      let slot = next;
      for (; slot >= gap && ids[slot - gap] > id; slot -= gap) {
        ids[slot] = ids[slot - gap];
        order[slot] = order[slot - gap];
      }
      ids[slot] = id;
      order[slot] = row;
    }
  }
  return order;
}

export const joinIds = builtin(".joinIds(x, y, count)", {
  help: "The pairs of positions at which two vectors have the same id, and the positions whose id is zero.",
  args: { x: arg.integer, y: arg.integer, count: arg.count },
  run({ x, y, count }) {
    const [leftIds, rightIds] = [zeroBased(x.data), zeroBased(y.data)];
    const [leftRows, rightRows] = [shellOrder(leftIds), shellOrder(rightIds)];
    const { left, right } = joinRows(leftIds, rightIds, count);
    return namedList({
      x: oneBased(gatherIntegers(leftRows, left)),
      y: oneBased(gatherIntegers(rightRows, right)),
      only_x: oneBased(leftRows.subarray(0, leftIds.lastIndexOf(-1) + 1)),
      only_y: oneBased(rightRows.subarray(0, rightIds.lastIndexOf(-1) + 1)),
    });
  },
});

export const takeFrameRows = builtin(".takeFrameRows(columns, rows)", {
  help: "A data frame of some rows of the columns, numbered afresh.",
  args: { columns: arg.list, rows: arg.integer },
  run({ columns, rows }, call) {
    const positions = zeroBased(rows.data);
    return dataFrame(
      columns.data.map((column) => takeRows(column, positions, call)),
      namesOf(columns),
      rows.length,
    );
  },
});

export const groupSums = builtin(".groupSums(x, ids, count, na.rm)", {
  help: "The sum of each column of a matrix within each numbered group of rows.",
  args: { x: arg.numeric, ids: arg.integer, count: arg.count, "na.rm": arg.flag },
  run({ x, ids: { data: ids }, count, "na.rm": skipMissing }, call) {
    const values = doublesOf(x);
    const rows = heightOf(x, call);
    const sums = allocateDoubles(rows === 0 ? 0 : (count * values.length) / rows);
    for (let start = 0, offset = -1; start < values.length; start += rows, offset += count) {
      for (let row = 0; row < rows; row++) {
        const value = values[start + row];
        if (!skipMissing || value === value) sums[offset + ids[row]] += value;
      }
    }
    return coerce(doubleVector(sums), x.type, call);
  },
});
