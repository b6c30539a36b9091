import { automaticRowNames } from "../ops/attributes.ts";
import { elementAsValue } from "../ops/coerce.ts";
import { concatenate } from "../ops/combine.ts";
import { matchPositions } from "../ops/hashing.ts";
import { identical } from "../ops/identical.ts";
import { gatherIntegers, oneBased } from "../ops/indexing/gather.ts";
import { type Labels, namePositions } from "../ops/indexing/subscripts.ts";
import {
  Attributes,
  type Context,
  characterVector,
  dimOf,
  type Factor,
  inherits,
  integerVector,
  isDataFrame,
  isFactor,
  isList,
  isNumeric,
  isObject,
  isVector,
  type ListVector,
  lengthOf,
  levelsOf,
  listVector,
  namesOf,
  rangeVector,
  rowCountOf,
  type Value,
  withAttributes,
} from "../values/index.ts";
import {
  columnNames,
  dataFrame,
  heightOf,
  isTwoDimensional,
  padRows,
  putRows,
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

export interface BindOptions {
  readonly makeRowNames: boolean;
  readonly stringsAsFactors: boolean;
}

/** One argument's rows, with its columns in the result's order. */
interface Block {
  readonly columns: readonly Value[];
  readonly rows: number;
  readonly tag: string;
  /** Null unless the argument is a data frame. */
  readonly rowNames: RowNames | null;
  /** GNU R uses a vector's tag only if another argument has row names. */
  readonly isAtomicRow?: boolean;
}

function alignColumns(piece: ListVector, names: Labels, context: Context): readonly Value[] {
  const own = namesOf(piece);
  if (own === null || own.every((name, index) => name === names[index] || name === "")) return piece.data;
  const positions = namePositions(names, own);
  if (positions.includes(-1)) context.fail("names do not match previous names");
  return Array.from(positions, (position) => piece.data[position]);
}

function blockOf(piece: Value, tag: string, names: Labels, context: Context): Block {
  if (isDataFrame(piece)) {
    if (piece.length !== names.length) context.fail("numbers of columns of arguments do not match");
    return {
      columns: alignColumns(piece, names, context),
      rows: rowCountOf(piece),
      tag,
      rowNames: rowNamesOf(piece),
    };
  }
  if (isList(piece)) {
    const rows = heightOf(piece.data[0], context);
    if (piece.data.some((column) => heightOf(column, context) !== rows)) {
      context.fail("invalid list argument: all variables should have the same length");
    }
    if (piece.length !== names.length) context.fail("numbers of columns of arguments do not match");
    return { columns: alignColumns(piece, names, context), rows, tag, rowNames: null };
  }
  if (!isVector(piece)) return context.fail(`cannot bind an object of type '${piece.type}' to a data frame`);
  const cells = withoutLevels(piece, context);
  if (names.length % cells.length !== 0) {
    const misfit = `is not a multiple of vector length ${cells.length} of arg`;
    context.warn(`number of columns of result, ${names.length}, ${misfit}`);
  }
  return {
    columns: names.map((_, index) => elementAsValue(cells, index % cells.length)),
    rows: 1,
    tag,
    rowNames: null,
    isAtomicRow: true,
  };
}

/** The levels are those of the factors and the strings that come from data frames, in order of appearance. */
function stackFactors(
  template: Factor,
  pieces: readonly Value[],
  blocks: readonly Block[],
  context: Context,
): Value {
  const distinct = new Set(levelsOf(template));
  pieces.forEach((piece, index) => {
    if (isFactor(piece)) for (const level of levelsOf(piece)) distinct.add(level);
    else if (piece.type === "character" && blocks[index].rowNames) {
      for (const label of piece.data) if (label !== null) distinct.add(label);
    }
  });
  const levels = characterVector([...distinct]);
  const codes = pieces.map((piece) => {
    if (!isFactor(piece)) return context.invoke(".codesFor", [piece, levels]);
    const recoded = oneBased(matchPositions(characterVector(levelsOf(piece).slice()), levels));
    return integerVector(gatherIntegers(recoded.data, piece.data, 1));
  });
  const ordered = pieces.every((piece) => !isFactor(piece) || inherits(piece, "ordered"));
  const attributes = Attributes.from([
    ["levels", levels],
    ["class", characterVector(ordered ? ["ordered", "factor"] : ["factor"])],
  ]);
  return integerVector((concatenate(codes, context) as Factor).data, attributes);
}

function isTime(column: Value): boolean {
  const className = column.attributes?.classes?.[0] ?? "";
  return ["Date", "POSIXct", "difftime"].includes(className) && namesOf(column) === null;
}

function isLike(column: Value, template: Value): boolean {
  const shell = ({ attributes }: Value) => listVector([], attributes);
  return isNumeric(column) && identical(shell(column), shell(template));
}

function stackColumn(
  template: Value,
  pieces: readonly Value[],
  blocks: readonly Block[],
  context: Context,
): Value {
  if (isFactor(template)) return stackFactors(template, pieces, blocks, context);
  const values = pieces.map((piece) => withoutLevels(piece, context));
  if (isTwoDimensional(template)) return context.invoke("rbind", values);
  if (!isObject(template)) return concatenate(values, context);
  // Assigning block by block copies the column each time, which times of one kind do not need.
  if (isTime(template) && values.every((value) => isLike(value, template)))
    return withAttributes(concatenate(values, context), template.attributes);
  let column = padRows(
    template,
    blocks.reduce((total, block) => total + block.rows, 0),
    context,
  );
  let filled = 0;
  blocks.forEach(({ rows }, index) => {
    column = putRows(column, rangeVector(filled + 1, rows), values[index], context);
    filled += rows;
  });
  return column;
}

/** Numbering runs on until a block brings names of its own; after that each data frame keeps its numbers. */
function stackRowNames(blocks: readonly Block[], context: Context): Value {
  let filled = 0;
  let counting = true;
  const names = blocks.map(({ rows, tag, rowNames, isAtomicRow }) => {
    const own = rowNames ?? (rangeVector(1, rows) as RowNames);
    const start = filled + 1;
    filled += rows;
    counting &&= isAtomicRow || (tag === "" && countsFromOne(own));
    if (tag !== "")
      return characterVector(rows === 1 ? [tag] : rowLabels(own).map((label) => `${tag}.${label}`));
    return counting || rowNames === null ? rangeVector(start, rows) : own;
  });
  if (counting) return automaticRowNames(filled);
  const joined = concatenate(names, context) as RowNames;
  if (countsFromOne(joined)) return automaticRowNames(filled);
  return hasDuplicates(joined)
    ? makeUnique(characterVector(rowLabels(joined).slice()), "", context)
    : storedRowNames(joined);
}

function asFrame(value: Value, { stringsAsFactors }: BindOptions, context: Context): Value {
  return context.invoke("as.data.frame", [value, stringsAsFactors], ["", "stringsAsFactors"]);
}

export function bindRows(
  values: readonly Value[],
  tags: readonly string[] | null,
  options: BindOptions,
  context: Context,
): Value {
  const supplied = values
    .map((value, index) => ({
      piece: dimOf(value)?.length === 2 ? asFrame(value, options, context) : value,
      tag: tags?.[index] ?? "",
    }))
    .filter(({ piece }) => lengthOf(piece) > 0);
  const filled = supplied.filter(({ piece }) => !isDataFrame(piece) || rowCountOf(piece) > 0);
  if (filled.length === 0) return supplied[0]?.piece ?? dataFrame([], [], 0);
  const first = filled[0].piece;
  const template = (filled.find(({ piece }) => isDataFrame(piece))?.piece ??
    asFrame(
      isList(first) ? first : context.invoke("as.list", [withAttributes(first, null)]),
      options,
      context,
    )) as ListVector;
  const names = columnNames(template);
  const blocks = filled.map(({ piece, tag }) => blockOf(piece, tag, names, context));
  const columns = template.data.map((column, index) =>
    stackColumn(
      column,
      blocks.map((block) => block.columns[index]),
      blocks,
      context,
    ),
  );
  // With only vectors to go by, GNU R names each column after its contents.
  if (!filled.some(({ piece }) => isList(piece))) return asFrame(listVector(columns), options, context);
  const total = blocks.reduce((sum, block) => sum + block.rows, 0);
  const rowNames = options.makeRowNames ? stackRowNames(blocks, context) : automaticRowNames(total);
  const others = template.attributes?.without("row.names", "class") ?? null;
  const classes = characterVector([...(template.attributes?.classes ?? [])]);
  return listVector(
    columns,
    Attributes.with(Attributes.with(others, "row.names", rowNames), "class", classes),
  );
}
