/** Groups fields into records of a fixed width, by the rules of R's `scan`. */
import { allocateIntegers, RError } from "../../values/index.ts";
import type { Fields } from "./fields.ts";

export interface Grouping {
  readonly width: number;
  /** Whether a short line is a record whose last fields are empty. */
  readonly fills: boolean;
  /** Whether what follows a record on its line is dropped. */
  readonly flushes: boolean;
  /** Whether a record may run on to the next line. */
  readonly spansLines: boolean;
  readonly skipsBlankLines: boolean;
  readonly mostRecords: number;
}

export class Records {
  /** Each record's first field, and how many fields it has. */
  firsts: number[] = [];
  sizes: number[] = [];
  /** The first line that held more than one record, or -1. */
  overfullLine = -1;

  get count(): number {
    return this.firsts.length;
  }

  add(first: number, size: number): void {
    this.firsts.push(first);
    this.sizes.push(size);
  }

  /** The index of each record's field in this column, or -1 where it has none. */
  column(column: number): Int32Array {
    const { firsts, sizes } = this;
    const indices = allocateIntegers(firsts.length);
    for (let row = 0; row < firsts.length; row++)
      indices[row] = column < sizes[row] ? firsts[row] + column : -1;
    return indices;
  }

  keep(isKept: (row: number) => boolean): void {
    const rows = [...this.firsts.keys()].filter(isKept);
    [this.firsts, this.sizes] = [rows.map((row) => this.firsts[row]), rows.map((row) => this.sizes[row])];
  }
}

export function groupRecords(fields: Fields, grouping: Grouping): Records {
  const { width, fills, flushes, spansLines, skipsBlankLines, mostRecords } = grouping;
  const records = new Records();
  let next = 0;
  for (let line = 0; line < fields.lineCount && records.count < mostRecords; line++) {
    const end = fields.lineFields[line + 1];
    const before = records.count;
    const isSpaces =
      width > 1 && fields.widthOf(line) === 1 && next === end - 1 && fields.at(next).trim() === "";
    if (isSpaces && skipsBlankLines) next = end;
    if (fields.widthOf(line) === 0 && !skipsBlankLines) {
      if (width > 1 && !fills && !spansLines)
        throw new RError(`line ${line + 1} did not have ${width} elements`);
      records.add(end, 0);
    }
    for (; end - next >= width && records.count < mostRecords; next = flushes ? end : next + width)
      records.add(next, width);
    // A separator at the end of a full line does not begin another record.
    if (width > 1 && records.count > before && next === end - 1 && fields.at(next) === "" && skipsBlankLines)
      next = end;
    if (next < end && records.count < mostRecords && (fills || !spansLines)) {
      if (!fills) throw new RError(`line ${line + 1} did not have ${width} elements`);
      records.add(next, end - next);
      next = end;
    }
    if (records.count > before + 1 && records.overfullLine < 0) records.overfullLine = line;
  }
  if (next < fields.count && records.count < mostRecords) records.add(next, fields.count - next);
  return records;
}
