/** Moving elements between vectors by zero-based position. Attributes are the caller's business. */
import {
  type AnyVector,
  allocate,
  allocateArray,
  allocateDoubles,
  allocateIntegers,
  type CharacterVector,
  characterVector,
  codedStrings,
  copyDouble,
  deferStrings,
  deservesCodes,
  doubleVector,
  ENGINE_KEEPS_NA,
  type IntegerVector,
  integerVector,
  isList,
  listOfType,
  NA_INTEGER,
  NULL,
  release,
  type Spelling,
  setNA,
  type Value,
  Vector,
  type VectorType,
} from "../../values/index.ts";

type Numbers = Float64Array | Int32Array | Uint8Array;

/** Below this length a loop beats making a view for `set`. */
const SHORT_RUN = 24;

export function gatherIntegers(data: Int32Array, positions: Int32Array, base = 0): Int32Array {
  const result = allocateIntegers(positions.length);
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] - base;
    result[index] = position >= 0 && position < data.length ? data[position] : NA_INTEGER;
  }
  return result;
}

export function gatherDoubles(data: Float64Array, positions: Int32Array, base = 0): Float64Array {
  const result = allocateDoubles(positions.length);
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] - base;
    if (position < 0 || position >= data.length) setNA(result, index);
    else if (ENGINE_KEEPS_NA) result[index] = data[position];
    else copyDouble(result, index, data, position);
  }
  return result;
}

/** Some rows and columns, all of which must exist, of a matrix that is `height` rows high. */
export function gatherDoubleCells(data: Float64Array, height: number, rows: Int32Array, columns: Int32Array) {
  const result = allocateDoubles(rows.length * columns.length);
  let run = 0;
  while (run < rows.length && rows[run] === rows[0] + run) run++;
  const inBulk = run < SHORT_RUN ? 0 : run;
  for (let column = 0; column < columns.length; column++) {
    const offset = columns[column] * height;
    const filled = column * rows.length;
    if (inBulk > 0) result.set(data.subarray(offset + rows[0], offset + rows[0] + inBulk), filled);
    for (let row = inBulk; row < rows.length; row++)
      copyDouble(result, filled + row, data, offset + rows[row]);
  }
  return result;
}

export function gatherItems<Item>(items: readonly Item[], positions: Int32Array, absent: Item): Item[] {
  const result = allocateArray(positions.length, absent);
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index];
    if (position >= 0 && position < items.length) result[index] = items[position];
  }
  return result;
}

function gatherFromRange(first: number, step: number, length: number, positions: Int32Array): Int32Array {
  const result = allocateIntegers(positions.length);
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index];
    result[index] = position >= 0 && position < length ? first + position * step : NA_INTEGER;
  }
  return result;
}

function gatherElements(x: Vector<VectorType>, positions: Int32Array, absent: null | 0): AnyVector {
  const result: Vector<VectorType> = allocate(x.type, positions.length);
  positions.forEach((position, index) => {
    result.put(index, position >= 0 && position < x.length ? x.at(position) : absent);
  });
  return result as AnyVector;
}

function addOne(positions: Int32Array, numbers: Int32Array): void {
  for (let index = 0; index < numbers.length; index++)
    numbers[index] = positions[index] < 0 ? NA_INTEGER : positions[index] + 1;
}

/** Zero-based positions as an R subscript. */
export function oneBased(positions: Int32Array): IntegerVector {
  const numbers = allocateIntegers(positions.length);
  addOne(positions, numbers);
  return integerVector(numbers);
}

export function zeroBased(numbers: Int32Array): Int32Array {
  const positions = allocateIntegers(numbers.length);
  for (let index = 0; index < numbers.length; index++)
    positions[index] = numbers[index] > 0 ? numbers[index] - 1 : -1;
  return positions;
}

/** The spelling, if a subset is better taken from its numbers. Doubles are slow to spell again. */
function subsettableSpelling({ spelling }: CharacterVector): Spelling | null {
  return spelling?.isElementwise && (spelling.strings === null || spelling.numbers.type === "integer")
    ? spelling
    : null;
}

function gatherStrings(x: CharacterVector, positions: Int32Array): CharacterVector {
  const spelling = subsettableSpelling(x);
  if (spelling !== null) return deferStrings(gather(spelling.numbers, positions), spelling.spell);
  if (deservesCodes(positions.length, x.length)) return codedStrings(x.data.slice(), oneBased(positions));
  return characterVector(gatherItems(x.data, positions, null));
}

/** The elements at `positions`, with NA (or NULL) where a position is negative or too large. */
export function gather<Source extends AnyVector>(x: Source, positions: Int32Array): Source;
export function gather(x: AnyVector, positions: Int32Array): AnyVector {
  switch (x.type) {
    case "double":
      return doubleVector(gatherDoubles(x.data, positions));
    case "logical":
    case "integer": {
      const data =
        x.storage === null
          ? gatherFromRange(x.first ?? 0, x.step, x.length, positions)
          : gatherIntegers(x.storage, positions);
      return new Vector(x.type, data.length, data, null, null, 0) as AnyVector;
    }
    case "character":
      return gatherStrings(x, positions);
    case "complex":
    case "raw":
      return gatherElements(x, positions, x.type === "raw" ? 0 : null);
    default:
      return listOfType(x.type, gatherItems<Value>(x.data, positions, NULL));
  }
}

/** Copies `count` elements into a new vector of the same type. */
export function copyRun(target: AnyVector, to: number, source: AnyVector, from: number, count: number): void {
  if (isList(target) && isList(source)) {
    for (let index = 0; index < count; index++) target.put(to + index, source.data[from + index]);
  } else if (target.type === "character" && source.type === "character") {
    const [written, read] = [target.data, source.data];
    for (let index = 0; index < count; index++) written[to + index] = read[from + index];
  } else {
    const width = target.type === "complex" ? 2 : 1;
    copyNumbers(target.data as Numbers, to * width, source.data as Numbers, from * width, count * width);
  }
}

function copyNumbers(target: Numbers, to: number, source: Numbers, from: number, count: number): void {
  if (count <= SHORT_RUN && ENGINE_KEEPS_NA) {
    for (let index = 0; index < count; index++) target[to + index] = source[from + index];
  } else target.set(count === source.length ? source : source.subarray(from, from + count), to);
}

/** The `count` elements from `start`, all of which must exist. */
export function slice<Source extends AnyVector>(x: Source, start: number, count: number): Source;
export function slice(x: AnyVector, start: number, count: number): AnyVector {
  if (x.storage === null && x.step !== 0) {
    return new Vector(x.type, count, null, null, (x.first ?? 0) + start * x.step, x.step) as AnyVector;
  }
  if (x.type === "character") {
    const spelling = subsettableSpelling(x);
    if (spelling !== null) return deferStrings(slice(spelling.numbers, start, count), spelling.spell);
    return characterVector(x.data.slice(start, start + count));
  }
  const result = allocate(x.type, count);
  copyRun(result, 0, x, start, count);
  return result;
}

/** Stores a list's element, letting go of the one it replaces. */
export function replaceItem(list: Vector<"list" | "expression" | "pairlist">, position: number, item: Value) {
  const previous = list.data[position];
  if (previous === item) return;
  list.put(position, item);
  release(previous);
}

function scatterIntegers(target: Int32Array, positions: Int32Array, source: Int32Array): void {
  for (let index = 0, from = 0; index < positions.length; index++) {
    if (positions[index] >= 0) target[positions[index]] = source[from];
    if (++from === source.length) from = 0;
  }
}

function scatterDoubles(target: Float64Array, positions: Int32Array, source: Float64Array): void {
  for (let index = 0, from = 0; index < positions.length; index++) {
    if (positions[index] >= 0) copyDouble(target, positions[index], source, from);
    if (++from === source.length) from = 0;
  }
}

/** Writes the recycled `source` over a writable vector of its type, skipping negative positions. */
export function scatter(target: AnyVector, positions: Int32Array, source: AnyVector): void {
  if (target.type === "double") scatterDoubles(target.data, positions, source.data as Float64Array);
  else if (target.data instanceof Int32Array)
    scatterIntegers(target.data, positions, source.data as Int32Array);
  else {
    for (let index = 0; index < positions.length; index++) {
      if (positions[index] < 0) continue;
      const element = source.at(index % source.length);
      if (isList(target)) replaceItem(target, positions[index], element as Value);
      else (target as Vector<VectorType>).put(positions[index], element);
    }
  }
}

/** `start`, `start + 1`, ... */
export function consecutive(count: number, start = 0): Int32Array {
  const positions = allocateIntegers(count);
  for (let index = 0; index < count; index++) positions[index] = start + index;
  return positions;
}

/** The positions that recycle `length` elements to `count`. With no elements they give NA. */
export function recycledPositions(length: number, count: number): Int32Array {
  const positions = allocateIntegers(count);
  for (let index = 0, position = 0; index < count; index++) {
    positions[index] = position;
    if (++position >= length) position = 0;
  }
  return positions;
}

/** The elements over and over, up to `count`. Each copy doubles what has been filled. */
export function recycled<Source extends AnyVector>(x: Source, count: number): Source;
export function recycled(x: AnyVector, count: number): AnyVector {
  if (x.length === 0 || count <= SHORT_RUN) return gather(x, recycledPositions(x.length, count));
  if (x.type === "character" && deservesCodes(count, x.length))
    return codedStrings(x.data.slice(), recycled(oneBased(consecutive(x.length)), count));
  const result = allocate(x.type, count);
  copyRun(result, 0, x, 0, Math.min(x.length, count));
  for (let filled = x.length; filled < count; filled *= 2)
    copyRun(result, filled, result, 0, Math.min(filled, count - filled));
  return result;
}
