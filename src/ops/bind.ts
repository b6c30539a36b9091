/** `cbind` and `rbind` on vectors and matrices. */
import {
  type AnyVector,
  allocate,
  type Context,
  characterVector,
  copyDouble,
  dimnamesOf,
  isVector,
  lengthOf,
  listVector,
  NULL,
  namesVectorOf,
  shapeAttributes,
  type Value,
  type VectorType,
  withAttributes,
} from "../values/index.ts";
import { coerce, commonType } from "./coerce.ts";
import { copyRun, recycled } from "./indexing/gather.ts";
import { extentsOf, isMatrix, marginOf } from "./matrices.ts";

/** The axis that grows: 0 for `rbind` and 1 for `cbind`. A line is one row or column across it. */
export type Axis = 0 | 1;

interface Piece {
  readonly vector: AnyVector;
  readonly argument: number;
  readonly isMatrix: boolean;
  readonly lines: number;
  readonly width: number;
}

/** `labelOf` names the line that a vector argument becomes, or gives "". */
export function bind(
  values: readonly Value[],
  axis: Axis,
  labelOf: (argument: number) => string,
  context: Context,
): Value {
  if (values.every((value) => value === NULL)) return NULL;
  const all = values.map((value, argument) => pieceOf(value, argument, axis));
  const type = all.reduce<VectorType>(
    (common, { vector, argument }) => (values[argument] === NULL ? common : commonType(common, vector.type)),
    "raw",
  );
  // Empty vectors count only when everything is empty.
  const pieces = all.some(({ width }) => width > 0)
    ? all.filter((piece) => piece.isMatrix || piece.width > 0)
    : all;
  const width = commonWidth(pieces, axis, context);
  const lines = pieces.reduce((sum, piece) => sum + piece.lines, 0);
  const labels = [lineLabels(pieces, axis, labelOf), crossLabels(pieces, axis, width)];
  const extents = [lines, width];
  if (axis === 1) for (const pair of [labels, extents]) pair.reverse();
  const dimnames = width === 0 || labels.some((each) => each !== NULL) ? listVector(labels) : NULL;
  const result = allocate(
    type === "pairlist" ? "list" : type,
    lines * width,
    shapeAttributes(extents, dimnames),
  );
  let line = 0;
  for (const piece of pieces) {
    const count = piece.lines * width;
    const converted = coerce(piece.vector, result.type, context);
    const source = converted.length === count ? converted : recycled(converted, count);
    if (axis === 1) copyRun(result, line * width, source, 0, count);
    else copyRows(result, line, lines, source, piece.lines);
    line += piece.lines;
  }
  return result;
}

function pieceOf(value: Value, argument: number, axis: Axis): Piece {
  const vector = isVector(value) ? value : listVector(value === NULL ? [] : [value]);
  if (!isMatrix(value)) return { vector, argument, isMatrix: false, lines: 1, width: lengthOf(vector) };
  const extents = extentsOf(value);
  return { vector, argument, isMatrix: true, lines: extents[axis], width: extents[1 - axis] };
}

function commonWidth(pieces: readonly Piece[], axis: Axis, context: Context): number {
  const noun = axis === 1 ? "rows" : "columns";
  const width =
    pieces.find((piece) => piece.isMatrix)?.width ??
    pieces.reduce((widest, piece) => Math.max(widest, piece.width), 0);
  const misfit = pieces.find((piece) => piece.isMatrix && piece.width !== width);
  if (misfit) context.fail(`number of ${noun} of matrices must match (see arg ${misfit.argument + 1})`);
  const ragged = pieces.find(
    (piece) => piece.width > width || (piece.width > 0 && width % piece.width !== 0),
  );
  if (ragged)
    context.warn(
      `number of ${noun} of result is not a multiple of vector length (arg ${ragged.argument + 1})`,
    );
  return width;
}

function lineLabels(pieces: readonly Piece[], axis: Axis, labelOf: (argument: number) => string): Value {
  const isLabelled = (piece: Piece) =>
    piece.isMatrix ? marginOf(piece.vector, axis) !== NULL : labelOf(piece.argument) !== "";
  if (!pieces.some(isLabelled)) return NULL;
  const labels: (string | null)[] = [];
  for (const piece of pieces) {
    const own = piece.isMatrix ? dimnamesOf(piece.vector, axis) : [labelOf(piece.argument)];
    for (let line = 0; line < piece.lines; line++) labels.push(own ? own[line] : "");
  }
  return characterVector(labels);
}

/** Those of the first matrix that has any, or else the names of the first vector of full length. */
function crossLabels(pieces: readonly Piece[], axis: Axis, width: number): Value {
  const matrix = pieces.find((piece) => piece.isMatrix && marginOf(piece.vector, 1 - axis) !== NULL);
  if (matrix) return marginOf(matrix.vector, 1 - axis);
  for (const piece of pieces) {
    const names = !piece.isMatrix && width > 0 && piece.width === width && namesVectorOf(piece.vector);
    if (names) return withAttributes(names, null);
  }
  return NULL;
}

/** Puts a matrix that is `count` rows high into one that is `height` high, from row `first`. */
function copyRows(target: AnyVector, first: number, height: number, source: AnyVector, count: number): void {
  if (count === 1 && target.type === "double" && source.type === "double") {
    const [written, read] = [target.data, source.data];
    for (let column = 0; column < read.length; column++)
      copyDouble(written, first + column * height, read, column);
  } else {
    for (let from = 0, to = first; from < source.length; from += count, to += height)
      copyRun(target, to, source, from, count);
  }
}
