/** Values back to R code, as `deparse`, `dput` and the printing of calls and functions show them. */
import { quoteString } from "../text/escape.ts";
import {
  type AnyVector,
  type Builtin,
  type Call,
  type Closure,
  classOf,
  isCallTo,
  isList,
  isVector,
  type ListVector,
  MISSING,
  namesOf,
  type RSymbol,
  type Value,
  withAttributes,
} from "../values/index.ts";
import { CodeWriter, type DeparseSettings } from "./code-writer.ts";
import { isIntegerRange, writeAtomic } from "./deparse-atomic.ts";
import { writeCall, writeFormals } from "./deparse-call.ts";
import { quoteName } from "./names.ts";

export type DeparseOptions = Partial<DeparseSettings>;

/** What R's `deparse` uses, but for `backtick`, which depends on the value. */
const DEFAULTS: DeparseSettings = {
  cutoff: 60,
  backtick: true,
  maxLines: Infinity,
  scipen: 0,
  keepInteger: true,
  keepNA: true,
  niceNames: true,
  showAttributes: true,
  quoteExpressions: false,
  useSource: false,
  digits17: false,
  hexNumeric: false,
  S_compatible: false,
};

/** R's `control = NULL`, which is how `as.character` shows the elements of a list. */
export const SIMPLE_DEPARSE: DeparseOptions = {
  keepInteger: false,
  keepNA: false,
  niceNames: false,
  showAttributes: false,
};

const SOURCE_ATTRIBUTES = new Set(["srcref", "srcfile", "wholeSrcref"]);

/** Writes the value inside `structure()` if it has attributes to show. */
function writeStructure(
  writer: CodeWriter,
  value: Value,
  namesAreInline: boolean,
  writeBare: () => void,
): void {
  const { showAttributes, niceNames } = writer.settings;
  const shown = (value.attributes?.entries() ?? []).filter(([name]) =>
    name === "names"
      ? !namesAreInline && (showAttributes || niceNames)
      : showAttributes && !SOURCE_ATTRIBUTES.has(name),
  );
  if (shown.length > 0) writer.write("structure(");
  writeBare();
  for (const [name, attribute] of shown) {
    writer.write(", ");
    writer.tag(name);
    writer.value(attribute);
  }
  if (shown.length > 0) writer.write(")");
}

/** The names, if writing them beside the elements would give them back. */
function inlineNames(writer: CodeWriter, vector: AnyVector): readonly (string | null)[] | null {
  const names = namesOf(vector);
  if (names === null || vector.type === "pairlist") return names;
  if (!writer.settings.niceNames || names.includes(null) || names.every((name) => name === "")) return null;
  if (isList(vector)) return names;
  return isIntegerRange(vector) || names.includes("recursive") || names.includes("use.names") ? null : names;
}

function writeList(writer: CodeWriter, list: ListVector, names: readonly (string | null)[] | null): void {
  const { type, data } = list;
  const hasGaps = type === "pairlist" && data.includes(MISSING);
  const { insideCode } = writer;
  writer.insideCode ||= hasGaps || type === "expression";
  writer.write(hasGaps ? "as.pairlist(alist(" : `${type}(`);
  const writeElement = (index: number) => {
    const name = names?.[index];
    if (name) writer.tag(name);
    writer.value(data[index]);
  };
  writer.list(data.length, writeElement, true);
  writer.write(hasGaps ? "))" : ")");
  writer.insideCode = insideCode;
}

function writeVector(writer: CodeWriter, vector: AnyVector): void {
  const names = inlineNames(writer, vector);
  writeStructure(writer, vector, names !== null, () =>
    isList(vector) ? writeList(writer, vector, names) : writeAtomic(writer, vector, names),
  );
}

function asCode(writer: CodeWriter, write: () => void): void {
  const { insideCode } = writer;
  writer.insideCode = true;
  write();
  writer.insideCode = insideCode;
}

function writeLanguage(writer: CodeWriter, code: Call | RSymbol): void {
  const { quoteExpressions, backtick } = writer.settings;
  const writeBare = () => {
    if (code.type === "language") asCode(writer, () => writeCall(writer, code));
    else writer.write(backtick || quoteExpressions ? quoteName(code.name) : code.name);
  };
  const isFormula = isCallTo(code, "~") && code.attributes !== null;
  if (!quoteExpressions || writer.insideCode || isFormula) writeBare();
  else {
    writeStructure(writer, code, true, () => {
      writer.write(code === MISSING ? "quote(expr = " : "quote(");
      writeBare();
      writer.write(")");
    });
  }
}

function writeFunction(writer: CodeWriter, callable: Closure | Builtin): void {
  const source =
    callable.type === "closure" && writer.settings.useSource ? callable.definition.sourceText : null;
  if (source !== null) {
    for (const [index, line] of source.split("\n").entries()) {
      if (index > 0) writer.endLine();
      writer.write(line);
    }
  } else if (callable.type === "builtin" && callable.kind !== "closure") {
    writer.write(`.Primitive(${quoteString(callable.name)})`);
  } else {
    writer.write("function (");
    writeFormals(writer, callable.formals);
    writer.write(") ");
    writer.endLine();
    if (callable.type === "closure") writer.value(callable.body);
    else
      writer.write(
        `.Internal(${quoteName(callable.name)}(${callable.formals.names.map(quoteName).join(", ")}))`,
      );
  }
}

function writeInstance(writer: CodeWriter, instance: Value): void {
  const slots = instance.attributes?.without("class")?.entries() ?? [];
  if (instance.type !== "S4") slots.unshift([".Data", withAttributes(instance, null)]);
  writer.write(`new(${quoteString(classOf(instance)[0])}${slots.length > 0 ? ", " : ""}`);
  const writeSlot = (index: number) => {
    writer.tag(slots[index][0]);
    writer.value(slots[index][1]);
  };
  writer.list(slots.length, writeSlot, true);
  writer.write(")");
}

function writeValue(writer: CodeWriter, value: Value): void {
  if (value.type === "symbol" || value.type === "language") writeLanguage(writer, value);
  else if (value.type === "NULL") writer.write("NULL");
  else if (value.type === "environment") writer.write("<environment>");
  else if (value.type === "externalptr") writer.write("<pointer: (nil)>");
  else if (value.type === "S4" || value.attributes?.isS4) writeInstance(writer, value);
  else if (isVector(value)) writeVector(writer, value);
  else writeStructure(writer, value, true, () => asCode(writer, () => writeFunction(writer, value)));
}

/** R's `deparse`. As there, a symbol or vector by itself has no backticks unless they are asked for. */
export function deparseLines(value: Value, options: DeparseOptions = {}): string[] {
  const backtick = value.type === "expression" || !(value.type === "symbol" || isVector(value));
  const writer = new CodeWriter({ ...DEFAULTS, backtick, ...options }, writeValue);
  writer.value(value);
  return writer.finish();
}

/** The code in one string, with no cutoff: only blocks and functions bring line breaks. */
export function deparse(value: Value, options: DeparseOptions = {}): string {
  return deparseLines(value, { cutoff: Infinity, ...options }).join("\n");
}
