/** The subscript operators for data frames. `x[j]` and `x[i, ]` differ only in their number of arguments. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { assignElement } from "../../../ops/indexing/assign-element.ts";
import { assignSubset } from "../../../ops/indexing/assign-subset.ts";
import { getElement } from "../../../ops/indexing/element.ts";
import { oneBased } from "../../../ops/indexing/gather.ts";
import { replaceCells, replaceColumn, replaceMasked, storeCell } from "../../../tables/replacement.ts";
import { columnPositions, rowPositions, selectCells, selectColumns } from "../../../tables/selection.ts";
import {
  allocate,
  box,
  dimOf,
  isObject,
  type ListVector,
  lengthOf,
  listVector,
  MISSING,
  rowCountOf,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";

const subscript = arg.optional(arg.any);

export const subsetFrame = builtin(
  "[.data.frame(x, i, j, drop = if (missing(i)) TRUE else length(cols) == 1)",
  {
    help: "Some rows and columns of a data frame.",
    args: { x: arg.list, i: subscript, j: subscript, drop: arg.optional(arg.flag) },
    run({ x, i = MISSING, j = MISSING, drop }, call) {
      const namesDrop = drop !== undefined || call.names?.includes("drop");
      if (call.args.length - (namesDrop ? 1 : 0) > 2) return selectCells(x, i, j, drop, call);
      if (drop !== undefined) call.warn("'drop' argument will be ignored");
      if (i === MISSING) return x;
      if (dimOf(i)?.length === 2) return call.invoke("[", [call.invoke("as.matrix", [x]), i]);
      return selectColumns(x, columnPositions(x, i, call), call);
    },
  },
);

export const frameElement = builtin("[[.data.frame(x, ..., exact = TRUE)", {
  help: "One column or one cell of a data frame.",
  args: { x: arg.list, dots: arg.dots, exact: arg.flag },
  run({ x, dots: { values }, exact }, call) {
    if (values.length === 1 && dimOf(values[0])?.length === 2) {
      return call.invoke("[[", [call.invoke("as.matrix", [x]), values[0]]);
    }
    if (values.length !== 2) return getElement(x, values, exact, call);
    const column = getElement(x, [values[1]], exact, call);
    const row = values[0].type === "character" ? oneBased(rowPositions(x, values[0], call)) : values[0];
    return isObject(column) ? call.invoke("[[", [column, row]) : getElement(column, [row], exact, call);
  },
});

/** A matrix of coordinates is a mask, once the values are put in the order of their cells. */
function replaceByMatrix(x: ListVector, index: Value, value: Value, call: Invocation): Value {
  if (index.type === "logical") return replaceMasked(x, index, value, call);
  if (dimOf(index)?.[1] !== 2 || index.type === "character")
    call.fail("unsupported matrix index in replacement");
  const mask = allocate("logical", rowCountOf(x) * x.length, shapeAttributes([rowCountOf(x), x.length]));
  const chosen = assignSubset(mask, [index], box(true), false, call);
  const placed =
    lengthOf(value) > 1 ? call.invoke("[", [assignSubset(mask, [index], value, false, call), chosen]) : value;
  return replaceByMatrix(x, chosen, placed, call);
}

export const assignFrame = builtin("[<-.data.frame(x, i, j, value)", {
  help: "Replace some rows and columns of a data frame.",
  args: { x: arg.list, i: subscript, j: subscript, value: arg.any },
  run({ x, i = MISSING, j = MISSING, value }, call) {
    if (call.owns(x) && storeCell(x, i, j, value, call)) return x;
    if (call.args.length > 3) return replaceCells(x, i, j, value, call);
    return dimOf(i)?.length === 2
      ? replaceByMatrix(x, i, value, call)
      : replaceCells(x, MISSING, i, value, call);
  },
});

function replaceCell(x: ListVector, i: Value, j: Value, value: Value, call: Invocation): Value {
  if (lengthOf(i) !== 1 || lengthOf(j) !== 1) call.fail("only a single element should be replaced");
  const column = getElement(x, [j], true, call);
  if (column.type === "NULL") call.fail("replacing element in non-existent column");
  const [row] = rowPositions(x, i, call);
  if (row < 0 || row >= rowCountOf(x) || isObject(column))
    return replaceCells(x, i, j, listVector([value]), call);
  return replaceColumn(x, j, assignElement(column, [box(row + 1)], value, false, call), call.owns(x), call);
}

export const assignFrameElement = builtin("[[<-.data.frame(x, i, j, value)", {
  help: "Replace one column or one cell of a data frame.",
  args: { x: arg.list, i: subscript, j: subscript, value: arg.any },
  run({ x, i = MISSING, j = MISSING, value }, call) {
    if (call.args.length <= 3) return replaceColumn(x, i, value, call.owns(x), call);
    if (i === MISSING || j === MISSING)
      call.fail("only valid calls are x[[j]] <- value or x[[i,j]] <- value");
    return replaceCell(x, i, j, value, call);
  },
});

export const assignFrameField = builtin("$<-.data.frame(x, name, value)", {
  help: "Replace, add or remove a column of a data frame.",
  args: { x: arg.list, name: arg.any, value: arg.any },
  run: ({ x, name, value }, call) => replaceColumn(x, name, value, call.owns(x), call),
});
