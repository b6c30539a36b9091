/** Calls as code: operators, control flow and the parentheses that keep their meaning. */
import { type Call, Formals, isCallTo, MISSING, type Names, type Value } from "../values/index.ts";
import type { CodeWriter } from "./code-writer.ts";
import { isSyntacticName, quoteName } from "./names.ts";
import { type BinaryOperator, binaryOperator, Precedence, UNARY_PRECEDENCES } from "./operators.ts";
import { PRIMITIVE_NAMES } from "./primitives.ts";

/** GNU R writes these as ordinary calls. */
const PREFIX_ONLY = new Set(["?", ":=", "->", "->>", "**", "|>"]);
const UNSPACED = new Set(["/", "^", ":", "%%", "%/%"]);
const ASSIGNMENTS = new Set(["<-", "<<-", "="]);
const OPEN_ENDED = new Set(["if", "for", "while", "repeat"]);
const POSTFIX: BinaryOperator = { precedence: Precedence.postfix, associativity: "left" };

function binaryOf({ calleeName, args, names }: Call): BinaryOperator | undefined {
  if (args.length !== 2 || PREFIX_ONLY.has(calleeName)) return undefined;
  return calleeName[0] === "%" && names !== null ? undefined : binaryOperator(calleeName);
}

function unaryPrecedenceOf({ calleeName, args }: Call): number | undefined {
  return args.length === 1 && calleeName !== "?" ? UNARY_PRECEDENCES.get(calleeName) : undefined;
}

/** A `follower` is the precedence of the operator that comes after some code, which must not take it in. */
const NO_FOLLOWER = 0;

function needsParentheses(outer: BinaryOperator, operand: Value, side: "left" | "right", follower: number) {
  const isComplex = operand.type === "complex" && operand.length === 1 && operand.at(0) !== null;
  const inner = isComplex
    ? Precedence.sum
    : operand.type === "language"
      ? binaryOf(operand)?.precedence
      : undefined;
  if (inner !== undefined) {
    return inner < outer.precedence || (inner === outer.precedence && side !== outer.associativity);
  }
  if (operand.type !== "language") return false;
  return (
    (unaryPrecedenceOf(operand) ?? (OPEN_ENDED.has(operand.calleeName) ? NO_FOLLOWER : Infinity)) < follower
  );
}

function writeParenthesised(writer: CodeWriter, value: Value): void {
  writer.write("(");
  writer.value(value);
  writer.write(")");
}

function writeOperand(
  writer: CodeWriter,
  outer: BinaryOperator,
  operand: Value,
  side: "left" | "right",
  follower = outer.precedence,
) {
  if (needsParentheses(outer, operand, side, follower)) writeParenthesised(writer, operand);
  else if (operand.type === "language") writeCall(writer, operand, follower);
  else writer.value(operand);
}

function writeBinary(writer: CodeWriter, call: Call, operator: BinaryOperator, follower: number): void {
  const { calleeName: name, args } = call;
  writeOperand(writer, operator, args[0], "left");
  const { indent } = writer;
  writer.write(UNSPACED.has(name) ? name : ` ${name} `);
  if (writer.isPastCutoff && !UNSPACED.has(name) && !ASSIGNMENTS.has(name)) {
    writer.indent++;
    writer.endLine();
  }
  writeOperand(writer, operator, args[1], "right", follower);
  writer.indent = indent;
}

function writeArguments(writer: CodeWriter, args: readonly Value[], names: Names): void {
  writer.list(args.length, (index) => {
    const argument = args[index];
    if (names?.[index]) writer.tag(names[index]);
    if (isCallTo(argument, "=")) writeParenthesised(writer, argument);
    else writer.value(argument);
  });
}

export function writeFormals(writer: CodeWriter, { names, defaults }: Formals): void {
  writer.list(names.length, (index) => {
    writer.write(quoteName(names[index]));
    if (defaults[index] === MISSING) return;
    writer.write(" = ");
    writer.value(defaults[index]);
  });
}

function writeBlock(writer: CodeWriter, statements: readonly Value[]): void {
  writer.write("{");
  writer.blocks++;
  writer.indent++;
  writer.endLine();
  for (const statement of statements) {
    writer.value(statement);
    writer.endLine();
  }
  writer.indent--;
  writer.blocks--;
  writer.write("}");
}

function writeHeader(writer: CodeWriter, opening: string, condition: Value): void {
  writer.write(opening);
  writer.value(condition);
  writer.write(") ");
}

/** Only inside a block may `else` begin a line. */
function writeConditional(writer: CodeWriter, [condition, consequent, alternative]: readonly Value[]): void {
  writeHeader(writer, "if (", condition);
  const isSpread = writer.blocks > 0 && writer.primitiveCalls === 0;
  const isIndented = isSpread && !isCallTo(consequent, "{");
  if (isIndented) {
    writer.endLine();
    writer.indent++;
  }
  writer.value(consequent);
  if (isIndented) writer.indent--;
  if (alternative === undefined) return;
  if (isSpread) writer.endLine();
  writer.write(isSpread ? "else " : " else ");
  writer.value(alternative);
}

function writeIndexing(writer: CodeWriter, { calleeName, args, names }: Call): void {
  writeOperand(writer, POSTFIX, args[0], "left");
  writer.write(calleeName);
  writeArguments(writer, args.slice(1), names?.slice(1) ?? null);
  writer.write(calleeName === "[" ? "]" : "]]");
}

function writeMember(writer: CodeWriter, { calleeName, args: [owner, member] }: Call): void {
  writeOperand(writer, POSTFIX, owner, "left");
  writer.write(calleeName);
  const name = member.type === "character" && calleeName[0] !== ":" ? member.data[0] : null;
  if (name !== null && isSyntacticName(name)) writer.write(name);
  else writer.value(member);
}

function writeDefinition(writer: CodeWriter, [formals, body]: readonly Value[]): void {
  writer.write("function(");
  writeFormals(writer, Formals.fromList(formals));
  writer.write(") ");
  writer.value(body);
}

function writeLoop(writer: CodeWriter, { calleeName, args }: Call): void {
  if (calleeName === "for") {
    writer.write("for (");
    writer.value(args[0]);
    writeHeader(writer, " in ", args[1]);
  } else if (calleeName === "while") writeHeader(writer, "while (", args[0]);
  else writer.write("repeat ");
  writer.value(args[args.length - 1]);
}

type Form = (writer: CodeWriter, call: Call) => void;

/** How to write a call that has syntax of its own, provided that its arguments fit that syntax. */
function formOf({ calleeName, args }: Call): Form | false {
  const count = args.length;
  switch (calleeName) {
    case "{":
      return (writer) => writeBlock(writer, args);
    case "(":
      return count === 1 && ((writer) => writeParenthesised(writer, args[0]));
    case "if":
      return (count === 2 || count === 3) && ((writer) => writeConditional(writer, args));
    case "for":
      return count === 3 && writeLoop;
    case "while":
      return count === 2 && writeLoop;
    case "repeat":
      return count === 1 && writeLoop;
    case "break":
    case "next":
      return count === 0 && ((writer) => writer.write(calleeName));
    case "function":
      return (
        count >= 2 &&
        ["pairlist", "NULL"].includes(args[0].type) &&
        ((writer) => writeDefinition(writer, args))
      );
    case "[":
    case "[[":
      return count > 0 && writeIndexing;
    case "$":
    case "@":
    case "::":
    case ":::":
      return count === 2 && (args[1].type === "symbol" || args[1].type === "character") && writeMember;
    default:
      return false;
  }
}

function writePrefixCall(writer: CodeWriter, { callee, calleeName, args, names }: Call): void {
  if (callee.type === "symbol") writer.write(quoteName(calleeName));
  else if (callee.type === "closure" || isCallTo(callee, "function")) writeParenthesised(writer, callee);
  else if (callee.type === "builtin" && callee.kind === "closure") writer.write(quoteName(callee.name));
  else writeOperand(writer, POSTFIX, callee, "left");
  const depth = PRIMITIVE_NAMES.has(calleeName) ? 1 : 0;
  writer.write("(");
  writer.primitiveCalls += depth;
  writeArguments(writer, args, names);
  writer.primitiveCalls -= depth;
  writer.write(")");
}

export function writeCall(writer: CodeWriter, call: Call, follower = NO_FOLLOWER): void {
  const binary = binaryOf(call);
  const precedence = unaryPrecedenceOf(call);
  if (binary !== undefined) writeBinary(writer, call, binary, follower);
  else if (precedence !== undefined) {
    writer.write(call.calleeName);
    writeOperand(writer, { precedence, associativity: "right" }, call.args[0], "right", follower);
  } else (formOf(call) || writePrefixCall)(writer, call);
}
