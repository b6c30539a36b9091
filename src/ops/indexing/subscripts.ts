/** Turning the subscripts of `[` into zero-based positions, where -1 stands for NA. */
import {
  allocateIntegers,
  type Context,
  dimnamesOf,
  dimOf,
  isFactor,
  logicalVector,
  MAX_INTEGER,
  MISSING,
  NA_INTEGER,
  namesOf,
  typeName,
  type Value,
} from "../../values/index.ts";
import { matchTexts } from "../hashing.ts";
import { consecutive, recycled } from "./gather.ts";

export type Labels = readonly (string | null)[];

export function outOfBounds(context: Context, message = "subscript out of bounds"): never {
  return context.fail(message, ["subscriptOutOfBoundsError"]);
}

export function notSubsettable(x: Value, context: Context): never {
  return context.fail(`object of type '${typeName(x)}' is not subsettable`, ["notSubsettableError"]);
}

export function invalidSubscript(subscript: Value, context: Context): never {
  return context.fail(`invalid subscript type '${typeName(subscript)}'`);
}

export function countTrue(mask: Int32Array): number {
  let count = 0;
  for (let index = 0; index < mask.length; index++) count += mask[index] & 1;
  return count;
}

function countNotFalse(mask: Int32Array): number {
  let count = 0;
  for (let index = 0; index < mask.length; index++) count += (mask[index] | (0 - mask[index])) >>> 31;
  return count;
}

/** Where a logical mask, recycled to at least `extent`, is TRUE or NA. */
export function maskPositions(mask: Int32Array, extent: number): Int32Array {
  if (mask.length === 0) return mask;
  if (mask.length < extent) return maskPositions(recycled(logicalVector(mask), extent).data, extent);
  const positions = allocateIntegers(countNotFalse(mask));
  // The loop does not branch on the mask, which is often as good as random.
  for (let index = 0, filled = 0; filled < positions.length; index++) {
    const flag = mask[index];
    positions[filled] = index | (flag >> 31);
    filled += (flag | (0 - flag)) >>> 31;
  }
  return positions;
}

function allBut(excluded: number, extent: number): Int32Array {
  const positions = allocateIntegers(extent - 1);
  for (let index = 0; index < positions.length; index++)
    positions[index] = index < excluded ? index : index + 1;
  return positions;
}

/** Every position below `extent` that is not in `excluded`. */
export function complement(excluded: Int32Array, extent: number): Int32Array {
  if (excluded.length === 1 && excluded[0] >= 0 && excluded[0] < extent) return allBut(excluded[0], extent);
  const kept = allocateIntegers(extent).fill(1);
  clearFlags(kept, excluded);
  return maskPositions(kept, extent);
}

/** Positions outside the flags are ignored. */
export function clearFlags(flags: Int32Array, positions: Int32Array): void {
  for (let index = 0; index < positions.length; index++) {
    if (positions[index] >= 0 && positions[index] < flags.length) flags[positions[index]] = 0;
  }
}

function wholeNumbers(data: Float64Array): Int32Array {
  const numbers = allocateIntegers(data.length);
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value > -MAX_INTEGER && value < MAX_INTEGER) numbers[index] = value;
    else numbers[index] = Number.isFinite(value) ? Math.sign(value) * MAX_INTEGER : NA_INTEGER;
  }
  return numbers;
}

/** Fills the start of `positions` from the numbers that are not zero. Undefined if their signs are mixed. */
function fillNonzero(numbers: Int32Array, isExcluding: boolean, positions: Int32Array): number | undefined {
  let filled = 0;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index];
    if (number === 0) continue;
    if (isExcluding !== (number < 0 && number !== NA_INTEGER)) return undefined;
    positions[filled++] = number === NA_INTEGER ? -1 : Math.abs(number) - 1;
  }
  return filled;
}

/** Subscripts among which is a zero, an NA or a negative number. `positions` is room to work in. */
function irregularPositions(
  numbers: Int32Array,
  positions: Int32Array,
  extent: number,
  context: Context,
): Int32Array {
  let leading = 0;
  while (leading < numbers.length - 1 && numbers[leading] === 0) leading++;
  const isExcluding = numbers[leading] < 0 && numbers[leading] !== NA_INTEGER;
  const count =
    fillNonzero(numbers, isExcluding, positions) ??
    context.fail("only 0's may be mixed with negative subscripts");
  const listed = count === positions.length ? positions : positions.slice(0, count);
  return isExcluding ? complement(listed, extent) : listed;
}

function numberPositions(numbers: Int32Array, extent: number, context: Context): Int32Array {
  const positions = allocateIntegers(numbers.length);
  for (let index = 0; index < numbers.length; index++) {
    if (numbers[index] <= 0) return irregularPositions(numbers, positions, extent, context);
    positions[index] = numbers[index] - 1;
  }
  return positions;
}

/** The first position of each wanted name. NA and "" match nothing. */
export function namePositions(wanted: Labels, names: Labels | null): Int32Array {
  if (names === null) return allocateIntegers(wanted.length).fill(-1);
  const positions = matchTexts(wanted, names);
  for (let index = 0; index < wanted.length; index++) if (!wanted[index]) positions[index] = -1;
  return positions;
}

/** The positions that one subscript selects among `extent` elements. They may lie beyond the last. */
export function positionsOf(subscript: Value, extent: number, names: Labels | null, context: Context) {
  switch (subscript.type) {
    case "integer":
    case "double":
      if (subscript.storage === null && (subscript.step === 1 || subscript.length === 1)) {
        const first = subscript.first ?? 0;
        if (first >= 1 && first + subscript.length < MAX_INTEGER) {
          return consecutive(subscript.length, Math.trunc(first) - 1);
        }
      }
      return numberPositions(
        subscript.type === "double" ? wholeNumbers(subscript.data) : subscript.data,
        extent,
        context,
      );
    case "logical":
      return maskPositions(subscript.data, extent);
    case "character":
      return namePositions(subscript.data, names);
    case "NULL":
      return allocateIntegers(0);
    default:
      return subscript === MISSING ? consecutive(extent) : invalidSubscript(subscript, context);
  }
}

/** Whether any position stands for NA. On short arrays the call to `includes` costs more than this loop. */
export function hasAbsent(positions: Int32Array): boolean {
  for (let index = 0; index < positions.length; index++) if (positions[index] < 0) return true;
  return false;
}

export function largestOf(positions: Int32Array): number {
  let largest = -1;
  for (let index = 0; index < positions.length; index++) {
    if (positions[index] > largest) largest = positions[index];
  }
  return largest;
}

/** The positions that a subscript selects along one axis of an array, where none may be out of bounds. */
export function axisPositions(x: Value, axis: number, extent: number, subscript: Value, context: Context) {
  if (subscript.type === "character") {
    if (!x.attributes?.get("dimnames")) context.fail("no 'dimnames' attribute for array");
    const positions = namePositions(subscript.data, dimnamesOf(x, axis));
    return hasAbsent(positions) ? outOfBounds(context) : positions;
  }
  if (subscript.type === "logical" && subscript.length > extent) {
    context.fail("(subscript) logical subscript too long");
  }
  const positions = positionsOf(subscript, extent, null, context);
  return subscript !== MISSING && largestOf(positions) >= extent ? outOfBounds(context) : positions;
}

/** The positions in an array of every combination of the axes' positions, the first varying fastest. */
export function cellPositions(axes: readonly Int32Array[], dim: Int32Array): Int32Array {
  let cells = axes[0];
  let stride = 1;
  for (let axis = 1; axis < axes.length; axis++) {
    stride *= dim[axis - 1];
    const along = axes[axis];
    const crossed = allocateIntegers(cells.length * along.length);
    for (let outer = 0, filled = 0; outer < along.length; outer++) {
      const offset = along[outer] * stride;
      for (let inner = 0; inner < cells.length; inner++) {
        crossed[filled++] = offset < 0 || cells[inner] < 0 ? -1 : cells[inner] + offset;
      }
    }
    cells = crossed;
  }
  return cells;
}

function namedCoordinates(x: Value, labels: Labels, rows: number, context: Context): Int32Array {
  const coordinates = allocateIntegers(labels.length);
  for (let start = 0; start < labels.length; start += rows) {
    const column = labels.slice(start, start + rows);
    namePositions(column, dimnamesOf(x, start / rows)).forEach((position, row) => {
      if (position < 0 && column[row] !== null) outOfBounds(context);
      coordinates[start + row] = position < 0 ? NA_INTEGER : position + 1;
    });
  }
  return coordinates;
}

/** One-based offsets for a matrix with a row of coordinates for each cell. A zero or NA decides its row. */
function coordinateOffsets(coordinates: Int32Array, rows: number, dim: Int32Array, context: Context) {
  const offsets = allocateIntegers(rows);
  for (let row = 0; row < rows; row++) {
    let offset = 1;
    for (let axis = 0, stride = 1; axis < dim.length; stride *= dim[axis++]) {
      const coordinate = coordinates[row + axis * rows];
      if (coordinate === NA_INTEGER || coordinate === 0) {
        offset = coordinate;
        break;
      }
      if (coordinate < 0) context.fail("negative values are not allowed in a matrix subscript");
      if (coordinate > dim[axis]) outOfBounds(context);
      offset += (coordinate - 1) * stride;
    }
    offsets[row] = offset;
  }
  return offsets;
}

/** The positions that a matrix subscript selects in an array, or null if this is no such subscript. */
function matrixPositions(x: Value, subscript: Value, context: Context): Int32Array | null {
  const shape = dimOf(subscript);
  const dim = dimOf(x);
  if (shape?.length !== 2 || dim?.length !== shape[1] || isFactor(subscript)) return null;
  let coordinates: Int32Array;
  if (subscript.type === "character") coordinates = namedCoordinates(x, subscript.data, shape[0], context);
  else if (subscript.type === "double") coordinates = wholeNumbers(subscript.data);
  else if (subscript.type === "integer") coordinates = subscript.data;
  else return null;
  return numberPositions(coordinateOffsets(coordinates, shape[0], dim, context), 0, context);
}

/** The positions that the only subscript of `x[subscript]` selects. */
export function vectorPositions(x: Value, length: number, subscript: Value, context: Context): Int32Array {
  const names = subscript.type === "character" ? namesOf(x) : null;
  return matrixPositions(x, subscript, context) ?? positionsOf(subscript, length, names, context);
}
