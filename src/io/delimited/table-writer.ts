/** Writes columns as delimited text. Cells go straight into bytes: a string for each costs more than its digits. */
import type { Output } from "../../runtime/interpreter.ts";
import { quickRound } from "../../text/decimal.ts";
import { formatNumber, NumberExtent, withDecimalMark } from "../../text/number-format.ts";
import { type AtomicVector, type Complex, NA_INTEGER } from "../../values/index.ts";
import { ByteBuffer } from "../byte-buffer.ts";

export interface Style {
  readonly separator: string;
  readonly lineEnding: string;
  readonly missing: string;
  readonly decimal: string;
  /** What a quote inside a quoted string becomes. */
  readonly escapedQuote: string;
  readonly scipen: number;
}

const DIGITS = 15;
const BYTES_PER_WRITE = 1 << 16;
const [ZERO, LAST_ASCII] = [48, 127];
const LOW_DIGITS = 8;

class CellBuffer extends ByteBuffer {
  private readonly encoder = new TextEncoder();

  constructor(readonly style: Style) {
    super();
  }

  text(text: string): void {
    const offset = this.extend(text.length);
    const { data } = this;
    let highest = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      data[offset + index] = code;
      highest |= code;
    }
    if (highest > LAST_ASCII) this.write(this.encoder.encode(text), offset);
  }

  quoted(text: string): void {
    this.text('"');
    this.text(text.includes('"') ? text.replaceAll('"', this.style.escapedQuote) : text);
    this.text('"');
  }

  /** The last `count` digits of a whole number below 10^16, worked out in 32-bit halves. */
  private digits(whole: number, count: number): void {
    const offset = this.extend(count);
    const { data } = this;
    const high = Math.floor(whole / 1e8);
    for (let place = 0, rest = (whole - high * 1e8) | 0; place < count; place++) {
      if (place === LOW_DIGITS) rest = high | 0;
      const next = (rest / 10) | 0;
      data[offset + count - 1 - place] = ZERO + rest - 10 * next;
      rest = next;
    }
  }

  integer(value: number): void {
    const magnitude = Math.abs(value);
    let count = 1;
    for (let limit = 10; magnitude >= limit; limit *= 10) count++;
    if (value < 0) this.text("-");
    this.digits(magnitude, count);
  }

  /** As GNU R writes each double here: by itself, to 15 digits. */
  double(value: number): void {
    const { decimal, scipen } = this.style;
    const extent = new NumberExtent(DIGITS);
    if (Number.isFinite(value)) extent.include(value);
    const layout = extent.layout(scipen);
    const { decimals, width } = layout;
    const scaled = layout.scientific || width === 0 ? -1 : quickRound(Math.abs(value), decimals);
    if (scaled < 0 || decimal.length !== 1 || decimal > "~") {
      this.text(withDecimalMark(formatNumber(value, layout), decimal));
      return;
    }
    if (value < 0) this.text("-");
    this.digits(scaled, width - (value < 0 ? 1 : 0) - (decimals > 0 ? 1 : 0));
    if (decimals === 0) return;
    const end = this.extend(1);
    const { data } = this;
    for (let offset = end; offset > end - decimals; offset--) data[offset] = data[offset - 1];
    data[end - decimals] = decimal.charCodeAt(0);
  }
}

export interface OutputColumn {
  readonly vector: AtomicVector;
  /** Where the column begins in the vector, which may be a matrix. */
  readonly offset: number;
  readonly isQuoted: boolean;
}

function writeCell(buffer: CellBuffer, { vector, offset, isQuoted }: OutputColumn, row: number): void {
  const index = offset + row;
  const { missing } = buffer.style;
  if (vector.type === "double") {
    if (Number.isNaN(vector.data[index])) buffer.text(missing);
    else buffer.double(vector.data[index]);
  } else if (vector.type === "character") {
    const text = vector.data[index];
    if (text !== null && isQuoted) buffer.quoted(text);
    else buffer.text(text ?? missing);
  } else if (vector.type === "complex") writeComplex(buffer, vector.at(index));
  else if (vector.data[index] === NA_INTEGER) buffer.text(missing);
  else if (vector.type === "integer") buffer.integer(vector.data[index]);
  else if (vector.type === "logical") buffer.text(vector.data[index] ? "TRUE" : "FALSE");
  else buffer.text(vector.data[index].toString(16).padStart(2, "0"));
}

function writeComplex(buffer: CellBuffer, value: Complex | null): void {
  if (value === null) buffer.text(buffer.style.missing);
  else {
    buffer.double(value.real);
    buffer.text(value.imaginary < 0 ? "" : "+");
    buffer.double(value.imaginary);
    buffer.text("i");
  }
}

export function writeRows(
  columns: readonly OutputColumn[],
  rowCount: number,
  style: Style,
  output: Output,
): void {
  const buffer = new CellBuffer(style);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < columns.length; column++) {
      if (column > 0) buffer.text(style.separator);
      writeCell(buffer, columns[column], row);
    }
    buffer.text(style.lineEnding);
    if (buffer.length < BYTES_PER_WRITE && row < rowCount - 1) continue;
    output.write(decoder.decode(buffer.bytes()));
    buffer.length = 0;
  }
}
