/** Compiled indexing and assignment. One element of a numeric vector or matrix takes no call. */
import { type Call, DOTS, MISSING, NA_INTEGER, symbol, unbox } from "../../values/index.ts";
import { assignerFor, isAppending } from "../tree/assignment.ts";
import { type Bracket, IndexReader, Ownership } from "../tree/indexing.ts";
import { accessorsOf } from "../tree/replacement.ts";
import { type Finish, isPlainVector, type Operand, type Template, type Unit, withFastPaths } from "./unit.ts";
import { writeOptional, writeStore } from "./variables.ts";

/** Evaluates the subscripts with the object held. The second is "undefined" if there is only one. */
function writeSubscripts(x: string, { args, calleeName }: Call, unit: Unit): [string, string] {
  const [, firstCode, secondCode] = args;
  if (calleeName === "$" && firstCode.type === "symbol") return [unit.refer(firstCode.name), "undefined"];
  unit.line(`${x}.holders++;`);
  const first = writeOptional(firstCode, unit);
  let second: Operand = { name: "undefined" };
  if (secondCode !== undefined) {
    unit.holding(first, () => {
      second = writeOptional(secondCode, unit);
    });
  }
  unit.line(`${x}.holders--;`);
  return [first.name, second.name];
}

/** As `offsetOf` and `matrixOffset` in the tree: negative unless the subscripts pick one existing element. */
function writeOffset(x: string, subscripts: [string, string], unit: Unit): string {
  const offsetOf = (subscript: string, limit: string) =>
    unit.temporary(
      `typeof ${subscript} === "number" ? (${subscript} >= 1 && ${subscript} <= ${limit} ? Math.floor(${subscript}) - 1 : -1)` +
        ` : ${subscript}?.constructor === ScalarInteger && ${subscript}.value <= ${limit} ? ${subscript}.value - 1 : -1`,
    );
  if (subscripts[1] === "undefined") return offsetOf(subscripts[0], `${x}.length`);
  const rows = unit.temporary(`${x}.attributes === null ? 0 : ${x}.attributes.rows`);
  const row = offsetOf(subscripts[0], rows);
  const column = offsetOf(subscripts[1], `${x}.length`);
  return unit.temporary(
    `${row} >= 0 && ${column} >= 0 && ${row} + ${column} * ${rows} < ${x}.length ? ${row} + ${column} * ${rows} : -1`,
  );
}

/** Tests that `x` is a list like the one that this `$` last read. */
function hasKnownField(x: string, site: IndexReader, unit: Unit): string {
  return `${x}.type === "list" && ${x}.attributes === ${unit.refer(site)}.fieldAttributes`;
}

function indexTemplate(bracket: Bracket): Template {
  return (call, unit, target, use) => {
    const reader = new IndexReader(bracket, call, unit.scope);
    if (reader.subscripts === null || call.args[0] === DOTS || call.args[0] === MISSING) return false;
    const x = unit.expression(call.args[0]).name;
    unit.block(`if (${isPlainVector(x)})`, () => {
      const subscripts = writeSubscripts(x, call, unit);
      const writePaths = (finish: Finish) => {
        if (bracket === "$") {
          unit.line(
            `if (${hasKnownField(x, reader, unit)}) ${finish(`${unit.refer(unbox)}(${x}.storage[${unit.refer(reader)}.fieldOffset])`)}`,
          );
          return;
        }
        const offset = writeOffset(x, subscripts, unit);
        const keepsNoNames =
          bracket === "[" ? `(${x}.attributes === null || ${x}.attributes.isOnlyShape)` : "true";
        unit.block(`if (${offset} >= 0 && ${x}.storage !== null && ${keepsNoNames})`, () => {
          const element = unit.temporary();
          const read = `${element} = ${x}.storage[${offset}]`;
          unit.line(
            `if (${x}.type === "double") { ${read}; if (${element} === ${element}) ${finish(element)} }`,
          );
          unit.line(
            `else if (${x}.type === "integer") { ${read}; if (${element} !== ${NA_INTEGER}) ${finish(`new ScalarInteger(${element})`)} }`,
          );
          unit.line(
            `else if (${x}.type === "character") { ${read}; if (${element} !== null) ${finish(element)} }`,
          );
          if (bracket === "[[")
            unit.line(
              `else if (${x}.type === "list") { ${read}; ${finish(`${unit.refer(unbox)}(${element})`)} }`,
            );
        });
      };
      withFastPaths(
        unit,
        target,
        writePaths,
        `${unit.refer(reader)}.select(${x}, ${subscripts}, environment)`,
      );
    });
    unit.line(`else ${target} = ${unit.refer(reader)}.read(${x}, environment);`);
    unit.setVisibility(use, true);
    return true;
  };
}

/** `name[i] <- value`, for a local vector that nothing else holds. */
function writeIndexedStore(call: Call, value: Operand, unit: Unit): boolean {
  const target = call.args[0];
  const variable = target.type === "language" ? target.args[0] : undefined;
  if (target.type !== "language" || variable?.type !== "symbol" || !/^(\[\[?|\$)$/.test(target.calleeName))
    return false;
  const { writer } = accessorsOf(call, unit.scope);
  if (!writer?.subscripts || unit.scope.interpreter.alwaysCopy) return false;
  const x = unit.temporary(`slots[${unit.sample.layout.slotFor(variable.name)}]`);
  const setter = unit.refer(symbol(`${writer.bracket}<-`));
  unit.block(
    `if (${isPlainVector(x)} && ${x}.holders === 1 && environment.traits === null && !${setter}.shadowed)`,
    () =>
      unit.holding(value, () => {
        const subscripts = writeSubscripts(x, target, unit);
        const offset = writer.bracket === "$" ? "-1" : writeOffset(x, subscripts, unit);
        const isWritable = unit.temporary(`${offset} >= 0 && ${x}.holders === 1 && ${x}.storage !== null`);
        const cell = `${x}.storage[${offset}]`;
        unit.line(
          `if (${isWritable} && typeof ${value.name} === "number" && ${x}.type === "double") ${cell} = ${value.name};`,
        );
        unit.line(
          `else if (${isWritable} && ${value.name}?.constructor === ScalarInteger && ${x}.type === "integer") ${cell} = ${value.name}.value;`,
        );
        unit.block("else", () => {
          const ownership = `${x}.holders === 1 && !(${subscripts[0]} === ${x} || ${subscripts[1]} === ${x}) ? ${Ownership.Whole} : ${Ownership.None}`;
          const changed = `${unit.refer(writer)}.assign(${x}, ${subscripts}, ${value.name}, ${ownership}, environment)`;
          writeStore(variable.name, unit.temporary(`${unit.refer(unbox)}(${changed})`), unit);
        });
      }),
  );
  return true;
}

function assignmentTemplate(isLocal: boolean): Template {
  return (call, unit, target, use) => {
    if (call.args.length !== 2 || (isLocal && isAppending(call))) return false;
    const [destination] = call.args;
    const value = unit.expression(call.args[1]);
    if (isLocal && destination.type === "symbol" && destination !== MISSING)
      writeStore(destination.name, value.name, unit);
    else {
      const otherwise = isLocal && writeIndexedStore(call, value, unit) ? "else " : "";
      unit.line(
        `${otherwise}${unit.refer(assignerFor(call, isLocal, unit.scope))}(environment, ${value.name});`,
      );
    }
    if (use !== "effect") unit.line(`${target} = ${value.name};`);
    unit.setVisibility(use, false);
    return true;
  };
}

export const INDEXING_TEMPLATES: Record<string, Template> = {
  "[": indexTemplate("["),
  "[[": indexTemplate("[["),
  $: indexTemplate("$"),
  "<-": assignmentTemplate(true),
  "=": assignmentTemplate(true),
  "<<-": assignmentTemplate(false),
};
