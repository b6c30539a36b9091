/** Selecting the rows and columns of a data frame. */
import { partialPosition } from "../ops/indexing/element.ts";
import { gatherItems } from "../ops/indexing/gather.ts";
import { namePositions, positionsOf } from "../ops/indexing/subscripts.ts";
import {
  Attributes,
  attributeOf,
  type Context,
  characterVector,
  type ListVector,
  listVector,
  MISSING,
  NULL,
  namesOf,
  rowCountOf,
  type Value,
} from "../values/index.ts";
import { columnNames, takeRows } from "./columns.ts";
import { makeUnique, rowLabels, rowNamesOf, selectRowNames } from "./row-names.ts";

/** The rows that a subscript selects. Names may be abbreviated. */
export function rowPositions(frame: Value, subscript: Value, context: Context): Int32Array {
  if (subscript.type !== "character") return positionsOf(subscript, rowCountOf(frame), null, context);
  const labels = rowLabels(rowNamesOf(frame));
  return namePositions(subscript.data, labels).map((position, index) => {
    const name = subscript.data[index];
    return position < 0 && name ? partialPosition(name, labels) : position;
  });
}

export function columnPositions(frame: ListVector, subscript: Value, context: Context): Int32Array {
  const positions = positionsOf(subscript, frame.length, namesOf(frame), context);
  for (const position of positions) {
    if (position < 0 || position >= frame.length) context.fail("undefined columns selected");
  }
  return positions;
}

/** Some columns, with only the attributes that make a data frame. */
export function selectColumns(frame: ListVector, positions: Int32Array, context: Context): ListVector {
  const names = characterVector(gatherItems(columnNames(frame), positions, null));
  const attributes = Attributes.from([
    ["names", namesOf(frame) === null ? NULL : makeUnique(names, ".", context)],
    ["row.names", attributeOf(frame, "row.names")],
    ["class", attributeOf(frame, "class")],
  ]);
  return listVector(gatherItems<Value>(frame.data, positions, NULL), attributes);
}

/** Some rows, with all the frame's attributes. */
export function selectRows(frame: ListVector, rows: Int32Array, context: Context): ListVector {
  const others = frame.attributes?.without("row.names", "class") ?? null;
  const named = Attributes.with(others, "row.names", selectRowNames(frame, rows, context));
  const columns = frame.data.map((column) => takeRows(column, rows, context));
  return listVector(columns, Attributes.with(named, "class", attributeOf(frame, "class")));
}

/** `frame[i, j, drop]`. Unless `drop` is given, one column is dropped to a vector and one row is not. */
export function selectCells(
  frame: ListVector,
  i: Value,
  j: Value,
  drop: boolean | undefined,
  context: Context,
): Value {
  const lenient = i !== MISSING && j !== MISSING && drop !== false;
  const wanted = lenient ? positionsOf(j, frame.length, namesOf(frame), context) : null;
  const columns = wanted?.length === 1 ? wanted : columnPositions(frame, j, context);
  const rows = i === MISSING ? null : rowPositions(frame, i, context);
  if (columns.length === 1 && drop !== false) {
    // GNU R gives NULL for some rows of a single unknown column.
    if (columns[0] < 0 || columns[0] >= frame.length) return NULL;
    return rows === null ? frame.data[columns[0]] : takeRows(frame.data[columns[0]], rows, context);
  }
  const narrowed = j === MISSING ? frame : selectColumns(frame, columns, context);
  const selected = rows === null ? narrowed : selectRows(narrowed, rows, context);
  if (!drop || rowCountOf(selected) !== 1) return selected;
  return listVector(selected.data.slice(), selected.attributes?.without("row.names", "class") ?? null);
}
