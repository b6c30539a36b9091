/** What `print.default` shows for each type of value, with its attributes. */

import type { DotValues } from "../builtin/index.ts";
import { getAttribute } from "../ops/attributes.ts";
import type { Invocation } from "../runtime/invocation.ts";
import { deparseLines } from "../syntax/deparse.ts";
import { quoteName } from "../syntax/names.ts";
import { quoteString } from "../text/escape.ts";
import {
  type AnyVector,
  type AtomicVector,
  attributeOf,
  classOf,
  dimnamesOf,
  dimOf,
  isAtomic,
  isDataFrame,
  isFactor,
  isList,
  isObject,
  isVector,
  type ListVector,
  lengthOf,
  namesOf,
  type Value,
  withAttributes,
} from "../values/index.ts";
import { cellsOf, cellsOfTexts } from "./cells.ts";
import { type CellSource, layOutArray, layOutMatrix } from "./matrix-layout.ts";
import { addressOf, describeEnvironment, describeFunction } from "./references.ts";
import type { PrintSettings } from "./settings.ts";
import { layOutNamedVector, layOutVector, omittedEntries, shownCount } from "./vector-layout.ts";

const ITEMS_BETWEEN_CHECKPOINTS = 1000;
const NO_ARGUMENTS: DotValues = { values: [], names: null };

function isShownAsAttribute(name: string, x: Value): boolean {
  switch (name) {
    case "comment":
    case "srcref":
    case "srcfile":
    case "wholeSrcref":
    case "dim":
    case "dimnames":
      return false;
    case "names":
      return !isVector(x) || (dimOf(x)?.length ?? 0) > 1;
    case "levels":
    case "class":
      return !isFactor(x);
    case "row.names":
      return !isDataFrame(x);
    default:
      return true;
  }
}

function typeLabel(x: Value): string {
  return x.type === "double" ? "numeric" : x.type;
}

export class Printer {
  /** `forwarded` holds the arguments that the print methods of classed parts receive. */
  constructor(
    private readonly call: Invocation,
    private readonly settings: PrintSettings,
    private readonly forwarded = NO_ARGUMENTS,
  ) {}

  /** Prints without dispatching on `x` itself. `path` says where `x` lies in a list, such as `$a[[2]]`. */
  print(x: Value, path = ""): void {
    const dim = dimOf(x);
    if (isVector(x) && x.type !== "expression" && dim !== null && dim.length > 1) this.printArray(x, dim);
    else if (x.type === "list" || x.type === "pairlist") this.printList(x, path);
    else if (isAtomic(x)) this.call.write(this.vectorText(x));
    else this.call.write(`${this.codeText(x)}\n`);
    for (const [name, value] of x.attributes?.entries() ?? []) {
      if (!isShownAsAttribute(name, x)) continue;
      this.printPart(
        name === "row.names" ? getAttribute(x, name) : value,
        `${path.endsWith(")") ? path : ""}attr(,${quoteString(name)})`,
      );
    }
  }

  private printPart(part: Value, path: string): void {
    const { call, forwarded } = this;
    call.write(`${path}\n`);
    if (part.attributes?.isS4) call.invoke("show", [part]);
    else if (!isObject(part)) this.print(part, path);
    else call.invoke("print", [part, ...forwarded.values], forwarded.names && ["", ...forwarded.names]);
  }

  private printList(list: ListVector, path: string): void {
    const names = namesOf(list);
    if (list.length === 0) this.call.write(names ? "named list()\n" : "list()\n");
    const shown = shownCount(list.length, this.settings.max);
    for (let index = 0; index < shown; index++) {
      if (index % ITEMS_BETWEEN_CHECKPOINTS === ITEMS_BETWEEN_CHECKPOINTS - 1) this.call.checkpoint();
      const name = names ? names[index] : "";
      const step = name === "" ? `[[${index + 1}]]` : `$${name === null ? "<NA>" : quoteName(name)}`;
      this.printPart(list.data[index], path + step);
      this.call.write("\n");
    }
    this.call.write(omittedEntries(list.length, shown));
  }

  private vectorText(x: AtomicVector): string {
    const names = namesOf(x);
    if (x.length === 0) return `${names ? "named " : ""}${typeLabel(x)}(0)\n`;
    if (names === null) return layOutVector(x, this.settings);
    const titles = dimnamesOf(x, 0) && namesOf(attributeOf(x, "dimnames"));
    return (titles ? `${titles[0]}\n` : "") + layOutNamedVector(x, names, this.settings);
  }

  private printArray(x: AnyVector, dim: Int32Array): void {
    const { settings } = this;
    const source: CellSource = {
      isText: x.type === "character" || isList(x),
      cells: (start, end) =>
        isList(x)
          ? cellsOfTexts(x.data.slice(start, end).map((item) => this.itemSummary(item)))
          : cellsOf(x, settings, start, end),
    };
    this.call.write((dim.length === 2 ? layOutMatrix : layOutArray)(x, dim, source, settings));
  }

  /** An element of a list that has dimensions. */
  private itemSummary(item: Value): string {
    if (isObject(item)) {
      const formatted = this.call.invoke("format", [item]);
      if (formatted.type === "character" && formatted.length === 1) return formatted.data[0] ?? "NA";
      return `${classOf(item)[0]},${lengthOf(item)}`;
    }
    if (item.type === "NULL") return "NULL";
    if (item.type === "language") return "expression";
    if (!isVector(item) || item.type === "expression") return "?";
    if (!isAtomic(item) || item.length !== 1 || item.type === "raw")
      return `${typeLabel(item)},${item.length}`;
    if (item.type === "character") return quoteString(item.data[0] ?? "NA");
    return cellsOf(item, this.settings).texts[0];
  }

  private codeText(x: Value): string {
    const { call, settings } = this;
    const options = { backtick: true, useSource: settings.useSource, scipen: settings.scipen };
    switch (x.type) {
      case "closure":
      case "builtin":
        return describeFunction(x, settings.useSource, call);
      case "environment":
        return describeEnvironment(x, call);
      case "externalptr":
        return `<pointer: ${addressOf(x, call)}>`;
      case "S4":
        return "<S4 Type Object>";
      case "NULL":
      case "symbol":
        return deparseLines(x, options).join("\n");
      default:
        return deparseLines(withAttributes(x, x.attributes?.only("names") ?? null), options).join("\n");
    }
  }
}
