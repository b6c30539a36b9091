import fc from "fast-check";
import { expect, test } from "vitest";
import { deparse, deparseLines } from "../../src/syntax/deparse.ts";
import { RParser } from "../../src/syntax/grammar.ts";
import { parse, parseEach } from "../../src/syntax/parse.ts";
import { createLexer } from "../../src/syntax/statements.ts";
import { RSyntaxError } from "../../src/syntax/syntax-error.ts";
import { box, Call, callOf, integer, isCallTo, symbol, type Value } from "../../src/values/index.ts";

const read = (text: string) => parse({ name: "<text>", text });

function errorOf(text: string): RSyntaxError {
  try {
    read(text);
  } catch (error) {
    if (error instanceof RSyntaxError) return error;
  }
  throw new Error(`no syntax error in ${text}`);
}

/** The shape of the code, leaving out parentheses. */
function tree(code: Value): string {
  if (isCallTo(code, "(")) return tree(code.args[0]);
  if (code.type !== "language") return deparse(code, { backtick: true });
  const args = code.args.map((argument, index) => `${code.names?.[index] ?? ""} ${tree(argument)}`);
  return `(${tree(code.callee)}${args.join("")})`;
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string) {
  const groups: Record<string, Item[]> = {};
  for (const item of items) groups[keyOf(item)] = [...(groups[keyOf(item)] ?? []), item];
  return groups;
}

test("the lexer and grammar pass chevrotain's validations", () => {
  // The validations use a function that Node 20 lacks.
  if (!("groupBy" in Object)) Object.assign(Object, { groupBy });
  expect(createLexer(false).lexerDefinitionErrors).toEqual([]);
  expect(new RParser(false).errors).toEqual([]);
});

test.each([
  ["a b", "<text>:1:3: unexpected symbol\n1: a b\n      ^", false],
  ["1 +\n2 +\n3 4", "<text>:3:3: unexpected numeric constant\n2: 2 +\n3: 3 4\n     ^", false],
  ["a < b < c", "<text>:1:7: unexpected '<'\n1: a < b <\n          ^", false],
  ["if (a) 1\nelse 2", "<text>:2:1: unexpected 'else'\n1: if (a) 1\n2: else\n   ^", false],
  ["f(a,,b", "<text>:2:0: unexpected end of input\n1: f(a,,b\n   ^", true],
  ["x <- 'abc\ndef", "<text>:1:6: unexpected INCOMPLETE_STRING\n1: x <- 'abc\n2: def\n        ^", true],
  ["x <- 'C:\\Users'", "'\\U' used without hex digits in character string (<input>:1:10)", false],
  ["x |> f(_)", "pipe placeholder can only be used as a named argument (<input>:1:6)", false],
])("%j is refused as in GNU R", (text, message, incomplete) => {
  expect(errorOf(text)).toMatchObject({ message, incomplete });
});

test("expressions before an error are yielded, with their positions", () => {
  const statements = parseEach({ name: "a.R", text: "# note\nf(1)\n'open" })[Symbol.iterator]();
  expect(statements.next().value.position).toMatchObject({ start: 7, end: 11 });
  expect(() => statements.next()).toThrow();
});

test("long input needs no deep stack", () => {
  expect(read(`c(${"1, ".repeat(100_000)}1)\n${"a + ".repeat(100_000)}a`)).toHaveLength(2);
});

const name = fc.constantFrom("a", "b.c", "größe", "odd name", "if", "_x", "a`b", "__proto__");
const { code } = fc.letrec<{ code: Value }>((tie) => {
  const inner = tie("code");
  const binary = fc.constantFrom(..."+ - * / ^ : < == & || ~ <- %in% %% [ [[ while".split(" "));
  return {
    code: fc.oneof(
      { maxDepth: 5, depthSize: "large" },
      name.map(symbol),
      fc.nat().map((number) => box(number % 2 ? integer(number) : number / 8)),
      fc.string({ unit: "grapheme", maxLength: 4 }).map((text) => box(text.replaceAll("\0", ""))),
      fc.tuple(binary, inner, inner).map(([operator, left, right]) => callOf(operator, left, right)),
      fc
        .tuple(fc.constantFrom("-", "!", "~"), inner)
        .map(([sign, operand]) => callOf(sign, callOf("(", operand))),
      fc.tuple(inner, name).map(([owner, member]) => callOf("$", owner, symbol(member))),
      fc
        .tuple(name, name, inner)
        .map(([callee, tag, value]) => new Call(symbol(`${callee}1`), [value], [tag])),
      fc.tuple(inner, inner, inner).map(([test, yes, no]) => callOf("if", test, callOf("{", yes), no)),
      fc.array(inner, { maxLength: 3 }).map((statements) => callOf("{", ...statements)),
    ),
  };
});

test("deparsed code parses to the same tree, at any width", () => {
  const property = fc.property(code, fc.integer({ min: 20, max: 80 }), (original, cutoff) => {
    const text = deparseLines(original, { cutoff, backtick: true }).join("\n");
    expect(read(text).map(tree)).toEqual([tree(original)]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
