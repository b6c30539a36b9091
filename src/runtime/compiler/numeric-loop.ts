/**
 * Loops over plain numbers, run with no boxing and no slots. Each turn is a transaction: if it meets anything
 * unusual its assignments are undone, and the general code takes that turn instead. Such a turn calls nothing
 * and so has no other effects, which makes trying it always safe.
 */

import { scalarNumber } from "../../ops/arithmetic.ts";
import {
  type AnyVector,
  type Binding,
  type Call,
  type Environment,
  integer,
  isNumeric,
  isObject,
  MAX_INTEGER,
  NA_INTEGER,
  type Result,
  RPromise,
  type RSymbol,
  symbol,
  type Value,
  Vector,
} from "../../values/index.ts";
import { Lookup } from "../lookup.ts";
import { isUnlabelled } from "../tree/cells.ts";
import { LocalVariable } from "../tree/variables.ts";
import { Kind, kindOf, NumericCode } from "./numeric-code.ts";
import type { Unit } from "./unit.ts";

/** What `NumericLoop.run` gives once the loop has ended. */
export const FINISHED = -1;
/** The general code has to take a turn now and then, to reach the checkpoint. */
const MOST_TURNS_AT_ONCE = 1 << 20;
const LONGEST_PAUSE = 4096;
/** Longer ranges stay lazy. */
const LONGEST_MATERIALISED = 1e7;

type Turns = (environment: Environment, sequence: AnyVector | null, start: number) => number;

/** A numeric vector as the compiled code sees it. Any other value looks empty, so that indexing gives up. */
interface VectorView {
  readonly data: Float64Array | Int32Array | null;
  readonly kind: Kind;
  readonly length: number;
  readonly rows: number;
  readonly columns: number;
  /** Whether its elements come without names. */
  readonly isBare: boolean;
}

const KINDS = { double: Kind.Double, integer: Kind.Integer, logical: Kind.Logical };
const NO_VECTOR: VectorView = { data: null, kind: Kind.Other, length: 0, rows: 0, columns: 0, isBare: false };

function viewOf(x: Binding | undefined): VectorView {
  if (!(x instanceof Vector) || !isNumeric(x) || isObject(x)) return NO_VECTOR;
  if (x.length > (x.storage === null ? LONGEST_MATERIALISED : MAX_INTEGER)) return NO_VECTOR;
  const rows = x.attributes?.rows ?? 0;
  const columns = rows && x.length / rows;
  return {
    data: x.data,
    kind: KINDS[x.type],
    length: x.length | 0,
    rows,
    columns: columns | 0,
    isBare: isUnlabelled(x),
  };
}

/** A variable's value, if that takes no evaluation. */
function peek(lookup: Lookup, environment: Environment): Binding | undefined {
  const binding = lookup.binding(environment);
  return binding instanceof RPromise ? binding.value : binding;
}

function ownView(lookup: Lookup, environment: Environment): VectorView {
  const x = lookup.locate(environment) === environment ? environment.slots[lookup.slot] : undefined;
  return x instanceof Vector && x.holders === 1 ? viewOf(x) : NO_VECTOR;
}

function scalarOf(kind: Kind, number: number): Result {
  return kind === Kind.Double ? number : kind === Kind.Integer ? integer(number) : number !== 0;
}

export class NumericLoop {
  /** Turns to leave to the general code before trying again. */
  pause = 0;
  private nextPause = 0;

  constructor(
    private readonly turns: Turns,
    private readonly functions: readonly { lookup: Lookup; original: Value | undefined; isForm: boolean }[],
  ) {}

  private hasBaseFunctions(environment: Environment): boolean {
    for (const { lookup, original, isForm } of this.functions) {
      if ((!isForm || lookup.symbol.shadowed) && lookup.binding(environment) !== original) return false;
    }
    return true;
  }

  /** Takes turns from `start` on. Gives the index of the one that it gave up, or FINISHED. */
  run(environment: Environment, sequence: AnyVector | null, start: number): number {
    const isUsable = environment.traits === null && this.hasBaseFunctions(environment);
    const reached = isUsable ? this.turns(environment, sequence, start) : start;
    // Entering costs about as much as a few turns, so a loop that keeps giving up is tried ever less often.
    this.nextPause =
      reached === FINISHED || reached > start + 2 ? 0 : Math.min(2 * this.nextPause + 1, LONGEST_PAUSE);
    this.pause = this.nextPause >> 2;
    return reached;
  }
}

function writeEntry(code: NumericCode, unit: Unit): void {
  const lookupOf = (name: string) => unit.refer(new Lookup(symbol(name)));
  for (const [name, { number, kind, assigned }] of code.scalars) {
    const value = unit.temporary(`${unit.refer(peek)}(${lookupOf(name)}, environment)`);
    unit.line(
      `let ${kind} = ${unit.refer(kindOf)}(${value}) | 0, ${number} = +(${unit.refer(scalarNumber)}(${value}) ?? 0);`,
    );
    if (assigned)
      unit.line(
        `let ${assigned} = false, ${number}Kept = ${number}, ${kind}Kept = ${kind}, ${assigned}Kept = false;`,
      );
  }
  for (const [name, { view, isWritten }] of code.vectors) {
    const lookup = lookupOf(name);
    const fetched = isWritten
      ? `${unit.refer(ownView)}(${lookup}, environment)`
      : `${unit.refer(viewOf)}(${unit.refer(peek)}(${lookup}, environment))`;
    unit.line(
      `const ${view} = ${fetched}, ${view}Data = ${view}.data, ${view}IsBare = ${view}.isBare === true;`,
    );
    for (const field of ["Kind", "Length", "Rows", "Columns"])
      unit.line(`const ${view}${field} = ${view}.${field.toLowerCase()} | 0;`);
  }
  for (const { offset, old } of code.stores) unit.line(`let ${offset} = -1, ${old} = 0;`);
}

function writeCommit(code: NumericCode, unit: Unit): void {
  for (const { number, kind, assigned } of code.scalars.values()) {
    if (assigned)
      unit.line(`${number}Kept = ${number}; ${kind}Kept = ${kind}; ${assigned}Kept = ${assigned};`);
  }
  for (const { offset } of code.stores) unit.line(`${offset} = -1;`);
}

/** Undoes the turn that was given up, if any, and puts the scalars back in their slots. */
function writeExit(code: NumericCode, unit: Unit): void {
  for (const { view, offset, old } of code.stores.toReversed())
    unit.line(`if (${offset} >= 0) ${view}Data[${offset}] = ${old};`);
  for (const [name, { number, kind, assigned }] of code.scalars) {
    if (assigned === null) continue;
    const value = `${unit.refer(scalarOf)}(${kind}Kept, ${number}Kept)`;
    unit.line(`if (${assigned}Kept) ${unit.refer(new LocalVariable(name))}.assign(environment, ${value});`);
  }
}

function writeTurn({ args }: Call, code: NumericCode, unit: Unit): void {
  if (args.length === 3) {
    const item = unit.temporary("items === null ? first + index * step : items[index]");
    unit.line(`if (${item} !== ${item} || ${item} === ${NA_INTEGER}) break attempt;`);
    code.assign((args[0] as RSymbol).name, { number: item, kind: "itemKind" });
  } else if (args.length === 2) unit.line(`if (!(${code.test(args[0])})) { isOver = true; break turn; }`);
  code.statement(args[args.length - 1]);
}

/** Undefined if no turn of this loop could run as plain numbers. `unit` must be new. */
export function compileNumericLoop(loop: Call, unit: Unit): NumericLoop | undefined {
  const code = new NumericCode(unit);
  const turn = unit.captured(() => writeTurn(loop, code, unit));
  const isMixed = [...code.vectors.keys()].some((name) => code.scalars.get(name)?.assigned);
  if (code.isHopeless || isMixed || unit.scope.interpreter.alwaysCopy) return undefined;
  const entry = unit.function(["sequence", "index"], false, () => {
    if (loop.args.length === 3) {
      unit.line(
        `const itemKind = ${unit.refer(KINDS)}[sequence.type] ?? ${Kind.Other}, items = sequence.storage;`,
      );
      unit.line(`if (itemKind === ${Kind.Other}) return index;`);
      unit.line("const first = +sequence.first, step = +sequence.step;");
    }
    unit.line(
      `const count = sequence?.length ?? Infinity, limit = Math.min(count, index + ${MOST_TURNS_AT_ONCE});`,
    );
    unit.line("let isOver = false;");
    writeEntry(code, unit);
    unit.block("attempt: for (; index < limit && !isOver; index++)", () => {
      unit.line(`turn: {\n${turn}\n}`);
      writeCommit(code, unit);
    });
    writeExit(code, unit);
    unit.line("if (index === limit && limit < count) interpreter.fuel = 0;");
    unit.line(`return isOver || index === count ? ${FINISHED} : index;`);
  });
  const turns = unit.finish<Turns>(entry);
  const { base } = unit.scope.interpreter;
  const functions = [...code.functions].map((name) => ({
    lookup: new Lookup(symbol(name)),
    isForm: unit.scope.hasForm(symbol(name)),
    original: base.get(name),
  }));
  return turns && new NumericLoop(turns, functions);
}
