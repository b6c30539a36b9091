/** The kernels of grouping rows and summing by group, for the R code that composes them. */
import { arg, builtin } from "../../../builtin/index.ts";
import { coerce, doublesOf } from "../../../ops/coerce.ts";
import { distinctRows } from "../../../ops/hashing.ts";
import { oneBased, zeroBased } from "../../../ops/indexing/gather.ts";
import { atomicColumns, dataFrame, heightOf, takeRows } from "../../../tables/columns.ts";
import { allocateDoubles, doubleVector, namesOf } from "../../../values/index.ts";

export const rowIds = builtin(".frameRowIds(columns, rows)", {
  help: "Number the distinct rows of some columns in order of first appearance.",
  args: { columns: arg.list, rows: arg.count },
  run: ({ columns, rows }, call) => oneBased(distinctRows(atomicColumns(columns.data, call), rows).ids),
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
