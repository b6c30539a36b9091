/** Replacing the columns and cells of a data frame. */

import { automaticRowNames } from "../ops/attributes.ts";
import { concatenate } from "../ops/combine.ts";
import { assignElement } from "../ops/indexing/assign-element.ts";
import { placeNewNames } from "../ops/indexing/assign-subset.ts";
import { gather, oneBased, recycledPositions, replaceItem, slice } from "../ops/indexing/gather.ts";
import {
  type Labels,
  largestOf,
  maskPositions,
  namePositions,
  positionsOf,
} from "../ops/indexing/subscripts.ts";
import { deleteItems } from "../ops/reshaping.ts";
import {
  Attributes,
  type Context,
  characterVector,
  dimOf,
  isAtomic,
  isList,
  isNumeric,
  isObject,
  isVector,
  type ListVector,
  type LogicalVector,
  lengthOf,
  listVector,
  MISSING,
  NULL,
  namesOf,
  rangeVector,
  rowCountOf,
  type Value,
  withAttribute,
  withAttributes,
} from "../values/index.ts";
import {
  columnNames,
  heightOf,
  isTwoDimensional,
  padRows,
  putRows,
  recycleRows,
  takeRows,
  withoutLevels,
} from "./columns.ts";
import {
  countsFromOne,
  hasDuplicates,
  makeUnique,
  type RowNames,
  rowLabels,
  rowNamesOf,
  storedRowNames,
} from "./row-names.ts";

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** GNU R takes the class off while it works, which leaves it last among the attributes. */
export function withClassLast(attributes: Attributes | null): Attributes | null {
  if (attributes === null || attributes.names.at(-1) === "class") return attributes;
  return Attributes.with(attributes.without("class"), "class", attributes.get("class") ?? NULL);
}

/** A value recycled to fill `rows` rows, without names. */
function fitColumn(value: Value, rows: number, context: Context): Value {
  const height = heightOf(value, context);
  const recyclable = height > 0 && height < rows && rows % height === 0 && !isTwoDimensional(value);
  if (height !== rows && !recyclable)
    context.fail(`replacement has ${counted(height, "row")}, data has ${rows}`);
  const column = height === rows ? value : recycleRows(value, rows, context);
  return isAtomic(column) && column.attributes !== null ? withAttribute(column, "names", NULL) : column;
}

/** `frame[[subscript]] <- value`, in place if the frame is `owned`. */
export function replaceColumn(
  frame: ListVector,
  subscript: Value,
  value: Value,
  owned: boolean,
  context: Context,
): Value {
  const column = value === NULL ? value : fitColumn(value, rowCountOf(frame), context);
  const numbered = isNumeric(subscript) && subscript.length === 1 && value !== NULL;
  const number = numbered ? Math.trunc(Number(subscript.at(0))) : 0;
  if (number > frame.length + 1) context.fail("new columns would leave holes after existing columns");
  const target =
    number > frame.length
      ? makeUnique(characterVector([...columnNames(frame), `V${number}`]), ".", context)
      : null;
  const changed = assignElement(
    frame,
    [target ? slice(target, frame.length, 1) : subscript],
    column,
    owned,
    context,
  );
  if (isList(changed) && (owned || changed !== frame)) changed.attributes = withClassLast(changed.attributes);
  return changed;
}

/** Stores one value in one existing cell of a frame that may be changed. False for any other request. */
export function storeCell(frame: ListVector, i: Value, j: Value, value: Value, context: Context): boolean {
  if (!isAtomic(value) || value.length !== 1 || value.attributes !== null) return false;
  if ((i.type !== "integer" && i.type !== "double") || i.length !== 1 || !isAtomic(j) || j.length !== 1)
    return false;
  const row = i.at(0) ?? 0;
  const position =
    j.type === "character"
      ? columnNames(frame).indexOf(j.data[0])
      : j.type === "logical"
        ? -1
        : Number(j.at(0)) - 1;
  const column: Value | undefined = frame.data[position];
  if (
    column === undefined ||
    !isAtomic(column) ||
    column.attributes !== null ||
    !(row >= 1 && row <= column.length)
  )
    return false;
  replaceItem(frame, position, assignElement(column, [i], value, column.holders === 1, context));
  frame.attributes = withClassLast(frame.attributes);
  return true;
}

/** The positions that a subscript assigns to, and the names that it gives to new ones. */
interface Targets {
  readonly positions: Int32Array;
  readonly newNames: Labels | null;
}

function targetsOf(subscript: Value, extent: number, names: () => Labels, context: Context): Targets {
  const byName = subscript.type === "character";
  const positions = byName
    ? namePositions(subscript.data, names())
    : positionsOf(subscript, extent, null, context);
  if (byName ? subscript.data.includes(null) : positions.includes(-1)) {
    context.fail("missing values are not allowed in subscripted assignments of data frames");
  }
  const adds = byName && positions.includes(-1);
  return { positions, newNames: adds ? placeNewNames(subscript.data, positions, extent) : null };
}

/** The row names once there are `rows`. The new rows are numbered unless they have names. */
function extendedRowNames(
  previous: RowNames,
  rows: number,
  newNames: Labels | null,
  context: Context,
): RowNames {
  if (newNames === null && countsFromOne(previous)) return storedRowNames(rangeVector(1, rows) as RowNames);
  const added = newNames
    ? characterVector(newNames.slice())
    : rangeVector(previous.length + 1, rows - previous.length);
  const joined = concatenate([previous, added], context) as RowNames;
  const clashes = newNames === null && hasDuplicates(joined);
  return clashes
    ? makeUnique(characterVector(rowLabels(joined).slice()), ".", context)
    : storedRowNames(joined);
}

/** The frame with rows of NA added. */
function addRows(frame: ListVector, rows: number, newNames: Labels | null, context: Context): ListVector {
  const names = extendedRowNames(rowNamesOf(frame), rows, newNames, context);
  const columns = frame.data.map((column) => padRows(column, rows, context));
  return listVector(columns, Attributes.with(frame.attributes, "row.names", names));
}

function fitListElement(item: Value, number: number, rows: number, context: Context): Value {
  const height = heightOf(item, context);
  if (height === rows || height === 0) return item;
  const opening = `replacement element ${number}`;
  if (isTwoDimensional(item))
    context.fail(`${opening} is a matrix/data frame of ${counted(height, "row")}, need ${rows}`);
  if (height > rows) context.warn(`${opening} has ${counted(height, "row")} to replace ${rows} rows`);
  else if (rows % height !== 0) context.fail(`${opening} has ${counted(height, "row")}, need ${rows}`);
  return recycleRows(item, rows, context);
}

/** The new values for each of `width` columns, recycled to `rows` rows. */
function replacementColumns(value: Value, rows: number, width: number, context: Context): readonly Value[] {
  if (isList(value) && value.attributes?.classes?.[0] !== "POSIXlt") {
    const items = value.data.map((item, index) => fitListElement(item, index + 1, rows, context));
    if (items.length > width)
      context.warn(`provided ${counted(items.length, "variable")} to replace ${width} variables`);
    return Array.from({ length: width }, (_, index) => items[index % items.length] ?? NULL);
  }
  if (value === NULL) return new Array<Value>(width).fill(NULL);
  if (width === 1) return [fitColumn(value, rows, context)];
  const [supplied, needed] = [lengthOf(value), rows * width];
  if (!isVector(value) || (supplied < needed && needed % supplied !== 0)) {
    return context.fail(`replacement has ${counted(supplied, "item")}, need ${needed}`);
  }
  if (supplied > needed && supplied > 1)
    context.warn(`data length differs from size of matrix: [${supplied} != ${rows} x ${width}]`);
  const cells = gather(withoutLevels(value, context), recycledPositions(supplied, needed));
  return Array.from({ length: width }, (_, column) => slice(cells, column * rows, rows));
}

function namesAfter(
  frame: ListVector,
  { positions, newNames }: Targets,
  value: Value,
  context: Context,
): Labels {
  const names = [...columnNames(frame), ...(newNames ?? [])];
  const supplied = isList(value) ? namesOf(value) : null;
  const beyond = positions.filter((position) => position >= names.length).sort();
  for (const position of beyond) {
    if (position > names.length) context.fail("new columns would leave holes after existing columns");
    names[position] = supplied?.[positions.indexOf(position) % supplied.length] || `V${position + 1}`;
  }
  return names;
}

function rebuild(frame: ListVector, columns: Value[], names: Labels, context: Context): ListVector {
  const grown = names.length > frame.length;
  const attributes = grown
    ? Attributes.with(frame.attributes, "names", makeUnique(characterVector(names.slice()), ".", context))
    : frame.attributes;
  return listVector(columns, withClassLast(attributes));
}

function replaceWholeColumns(frame: ListVector, targets: Targets, value: Value, context: Context): Value {
  const rows = rowCountOf(frame);
  const values = replacementColumns(value, rows, targets.positions.length, context);
  const names = namesAfter(frame, targets, value, context);
  const columns = frame.data.slice();
  targets.positions.forEach((position, index) => {
    const item = values[index];
    const padded = item !== NULL && rows > 0 && lengthOf(item) === 0 ? padRows(item, rows, context) : item;
    columns[position] = padded === NULL ? padded : fitColumn(padded, rows, context);
  });
  const removed = targets.positions.filter((position) => columns[position] === NULL);
  return deleteItems(rebuild(frame, columns, names, context), removed);
}

/** `frame[i, j] <- value`, where either subscript may be MISSING. */
export function replaceCells(
  original: ListVector,
  i: Value,
  j: Value,
  value: Value,
  context: Context,
): Value {
  const targets = targetsOf(j, original.length, () => columnNames(original), context);
  if (j.type === "character" && j.data.includes("")) context.fail('column name "" cannot match any column');
  if (targets.positions.length > 1 && new Set(targets.positions).size < targets.positions.length) {
    context.fail("duplicate subscripts for columns");
  }
  if (targets.positions.length === 0) return original;
  if (i === MISSING) return replaceWholeColumns(sizedFor(original, value, context), targets, value, context);
  const rows = targetsOf(i, rowCountOf(original), () => rowLabels(rowNamesOf(original)), context);
  const height = Math.max(rowCountOf(original), largestOf(rows.positions) + 1);
  const frame = height > rowCountOf(original) ? addRows(original, height, rows.newNames, context) : original;
  // One value may be assigned to no rows.
  const count =
    rows.positions.length === 0 && lengthOf(value) === 1 && !isList(value) ? 1 : rows.positions.length;
  const values = replacementColumns(value, count, targets.positions.length, context);
  const names = namesAfter(frame, targets, value, context);
  const columns = frame.data.slice();
  const subscript = oneBased(rows.positions);
  targets.positions.forEach((position, index) => {
    const column = columns[position] ?? takeRows(values[index], new Int32Array(height).fill(-1), context);
    columns[position] = putRows(column, subscript, values[index], context, frame !== original);
  });
  return rebuild(frame, columns, names, context);
}

/** A frame with neither rows nor columns takes its height from the first columns it is given. */
function sizedFor(frame: ListVector, value: Value, context: Context): ListVector {
  if (frame.length > 0 || rowCountOf(frame) > 0 || !isList(value) || value.length === 0) return frame;
  return withAttribute(frame, "row.names", automaticRowNames(heightOf(value.data[0], context)));
}

/** `frame[mask] <- value`, for a logical matrix of the frame's shape. Values go down the columns. */
export function replaceMasked(frame: ListVector, mask: LogicalVector, value: Value, context: Context): Value {
  const rows = rowCountOf(frame);
  if (dimOf(mask)?.[0] !== rows || dimOf(mask)?.[1] !== frame.length)
    context.fail("unsupported matrix index in replacement");
  const chosen = frame.data.map((_, column) =>
    maskPositions(mask.data.subarray(column * rows, (column + 1) * rows), rows).filter((row) => row >= 0),
  );
  const total = chosen.reduce((sum, positions) => sum + positions.length, 0);
  const supplied = lengthOf(value);
  if (total > 0 && (supplied > total || total % supplied !== 0)) context.fail("'value' is the wrong length");
  const values = isObject(value) ? value : withAttributes(value, null);
  let used = 0;
  const columns = frame.data.map((column, index) => {
    if (chosen[index].length === 0) return column;
    const share =
      supplied === 1
        ? values
        : takeRows(
            values,
            chosen[index].map(() => used++ % supplied),
            context,
          );
    return putRows(column, oneBased(chosen[index]), share, context);
  });
  return listVector(columns, withClassLast(frame.attributes));
}
