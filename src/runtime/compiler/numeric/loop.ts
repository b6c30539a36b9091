/**
 * Loops over plain numbers, run with no boxing and no slots. Each turn is a transaction: if it meets anything
 * unusual its assignments are undone, and the general code takes that turn instead. Such a turn calls only
 * numeric functions and so has no other effects, which makes trying it always safe.
 */

import {
  type AnyVector,
  type Call,
  type Environment,
  NA_INTEGER,
  type RSymbol,
} from "../../../values/index.ts";
import { LocalVariable } from "../../tree/variables.ts";
import type { Unit } from "../unit.ts";
import { Kind, NumericCode } from "./code.ts";
import { Attempts, KINDS, scalarOf, writeEntry } from "./entry.ts";
import { NumericFunctions } from "./functions.ts";

/** What `NumericLoop.run` gives once the loop has ended. */
export const FINISHED = -1;
/** The general code has to take a turn now and then, to reach the checkpoint. */
const MOST_TURNS_AT_ONCE = 1 << 20;

type Turns = (environment: Environment, sequence: AnyVector | null, start: number) => number;

export class NumericLoop extends Attempts {
  constructor(private readonly turns: Turns) {
    super();
  }

  /** Takes turns from `start` on. Gives the index of the one that it gave up, or FINISHED. */
  run(environment: Environment, sequence: AnyVector | null, start: number): number {
    const reached = environment.traits === null ? this.turns(environment, sequence, start) : start;
    this.note(reached === FINISHED || reached > start + 2);
    return reached;
  }
}

/** Declares what it takes to undo a turn. */
function writeJournal(code: NumericCode, unit: Unit): void {
  for (const { number, kind, assigned } of code.scalars.values()) {
    if (assigned)
      unit.line(
        `let ${assigned} = false, ${number}Kept = ${number}, ${kind}Kept = ${kind}, ${assigned}Kept = false;`,
      );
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
  const functions = new NumericFunctions(unit);
  const code = new NumericCode(unit, functions);
  const turn = unit.captured(() => writeTurn(loop, code, unit));
  const isAssigned = (name: string) => code.scalars.get(name)?.assigned;
  const isStale = [...code.vectors.keys(), ...functions.freeNames].some(isAssigned);
  if (code.isHopeless || isStale || unit.scope.interpreter.alwaysCopy) return undefined;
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
    writeEntry(code, "return index;", unit);
    writeJournal(code, unit);
    // A function that the loop calls may be interrupted.
    unit.block("try", () =>
      unit.block("attempt: for (; index < limit && !isOver; index++)", () => {
        unit.line(`turn: {\n${turn}\n}`);
        writeCommit(code, unit);
      }),
    );
    unit.block("finally", () => writeExit(code, unit));
    unit.line("if (index === limit && limit < count) interpreter.fuel = 0;");
    unit.line(`return isOver || index === count ? ${FINISHED} : index;`);
  });
  const turns = unit.finish<Turns>(entry);
  return turns && new NumericLoop(turns);
}
