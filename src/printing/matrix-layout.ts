/** Matrices and arrays as lines of text. */
import { displayWidth, type Justification, justify, spaces, widest } from "../text/width.ts";
import { attributeOf, dimnamesOf, namesOf, type Value } from "../values/index.ts";
import { type Cells, labelText } from "./cells.ts";
import type { PrintSettings } from "./settings.ts";
import { countOf, omissionNote } from "./vector-layout.ts";

/** The cells of an array, in storage order. */
export interface CellSource {
  /** Each range asked for is one column, which gets a format of its own. */
  cells(start: number, end: number): Cells;
  /** Text, unlike numbers, is aligned to the left unless the settings say otherwise. */
  isText: boolean;
}

interface Axis {
  extent: number;
  labels: readonly (string | null)[] | null;
  /** Null unless the dimnames have names. */
  title: string | null;
}

function axesOf(x: Value, dim: Int32Array): Axis[] {
  const titles = namesOf(attributeOf(x, "dimnames"));
  return Array.from(dim, (extent, axis) => ({
    extent,
    labels: dimnamesOf(x, axis),
    title: titles && (titles[axis] ?? "NA"),
  }));
}

/** The left margin, from the header line down. */
function rowMargin({ extent, labels, title }: Axis, shown: number): string[] {
  const texts = labels?.map(labelText);
  const width = texts ? widest(texts) : String(extent + 1).length + 3;
  const indent = title === null ? 0 : Math.max(2, displayWidth(title) - width);
  const margin = [justify(title ?? "", indent + width, "left")];
  for (let row = 0; row < shown; row++) {
    margin.push(
      spaces(indent) + (texts ? justify(texts[row], width, "left") : `[${row + 1},]`.padStart(width)),
    );
  }
  return margin;
}

class SliceLayout {
  constructor(
    private readonly source: CellSource,
    private readonly rows: Axis,
    private readonly columns: Axis,
    private readonly settings: PrintSettings,
  ) {}

  /** One column, from its label down. */
  private column(offset: number, index: number, shownRows: number): string[] {
    const { source, rows, settings } = this;
    const { labels } = this.columns;
    const start = offset + index * rows.extent;
    const cells = source.cells(start, start + rows.extent);
    const label = labels ? labelText(labels[index]) : `[,${index + 1}]`;
    const width = Math.max(cells.width, displayWidth(label));
    const side: Justification = source.isText && !settings.right ? "left" : "right";
    // GNU R keeps the numbered heading of a text column on the left even when the text is on the right.
    const heading = justify(label, width, source.isText && labels === null ? "left" : side);
    return [heading, ...cells.texts.slice(0, shownRows).map((text) => justify(text, width, side))];
  }

  /** As many blocks of columns as the line width calls for. */
  layOut(offset: number, shownRows: number, shownColumns = this.columns.extent): string {
    const { title } = this.columns;
    const margin = rowMargin(this.rows, shownRows);
    const marginWidth = displayWidth(margin[0]);
    const gap = spaces(this.settings.gap);
    const blocks = [[...margin]];
    let used = marginWidth;
    for (let index = 0; index < shownColumns; index++) {
      const column = this.column(offset, index, shownRows);
      const width = gap.length + displayWidth(column[0]);
      if (index > 0 && used + width >= this.settings.width) {
        blocks.push([...margin]);
        used = marginWidth;
      }
      used += width;
      const lines = blocks[blocks.length - 1];
      for (let line = 0; line < column.length; line++) lines[line] += gap + column[line];
    }
    const header = title === null ? "" : `${spaces(marginWidth)}${title}\n`;
    return blocks.map((lines) => `${header}${lines.join("\n")}\n`).join("");
  }
}

export function layOutMatrix(x: Value, dim: Int32Array, source: CellSource, settings: PrintSettings): string {
  const [rows, columns] = axesOf(x, dim);
  if (rows.extent === 0 && columns.extent === 0) return "<0 x 0 matrix>\n";
  const shownColumns = rows.extent === 0 ? columns.extent : Math.min(columns.extent, settings.max);
  const fitting = columns.extent === 0 ? rows.extent : Math.max(1, Math.floor(settings.max / columns.extent));
  const shownRows = Math.min(rows.extent, fitting);
  const omitted: string[] = [];
  if (shownRows < rows.extent) omitted.push(countOf(rows.extent - shownRows, "row"));
  if (shownColumns < columns.extent) omitted.push(countOf(columns.extent - shownColumns, "column"));
  const body = new SliceLayout(source, rows, columns, settings).layOut(0, shownRows, shownColumns);
  return omitted.length > 0 ? `${body}${omissionNote(omitted.join(" and "))}\n` : body;
}

function sliceHeading(outerAxes: readonly Axis[], slice: number): string {
  let heading = ", ";
  let rest = slice;
  for (const { extent, labels, title } of outerAxes) {
    const index = rest % extent;
    rest = Math.floor(rest / extent);
    if (labels === null) heading += `, ${index + 1}`;
    else heading += `, ${title === null ? "" : `${title} = `}${labels[index] ?? "NA"}`;
  }
  return heading;
}

/** An array of three or more dimensions, one matrix at a time. */
export function layOutArray(x: Value, dim: Int32Array, source: CellSource, settings: PrintSettings): string {
  const [rows, columns, ...outerAxes] = axesOf(x, dim);
  const layout = new SliceLayout(source, rows, columns, settings);
  const slices = outerAxes.reduce((product, axis) => product * axis.extent, 1);
  if (slices === 0) {
    const blank = new SliceLayout(
      { ...source, cells: () => ({ texts: [], width: 0 }) },
      rows,
      columns,
      settings,
    );
    return `<${dim.join(" x ")} array of ${x.type}>\n${blank.layOut(0, rows.extent)}\n`;
  }
  const size = rows.extent * columns.extent;
  let output = "";
  for (let slice = 0; slice < slices; slice++) {
    const room = size === 0 ? Infinity : Math.floor((settings.max - slice * size) / columns.extent);
    if (room <= 0) return `${output}${omissionNote(countOf(slices - slice, "slice"))} \n`;
    output += `${sliceHeading(outerAxes, slice)}\n\n${layout.layOut(slice * size, Math.min(rows.extent, room))}\n`;
  }
  return output;
}
