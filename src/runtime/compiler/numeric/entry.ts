/** Going into numeric code: checking that its functions are base's, and reading its variables. */
import { scalarNumber } from "../../../ops/operators/arithmetic.ts";
import {
  type Binding,
  type Environment,
  integer,
  isNumeric,
  isObject,
  MAX_INTEGER,
  type Result,
  RPromise,
  symbol,
  Vector,
} from "../../../values/index.ts";
import { Lookup } from "../../lookup.ts";
import { isUnlabelled } from "../../tree/cells.ts";
import type { Unit } from "../unit.ts";
import { Kind, kindOf, type Numeric, type NumericCode } from "./code.ts";

/** Longer ranges stay lazy. */
const LONGEST_MATERIALISED = 1e7;
const LONGEST_PAUSE = 4096;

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

export const KINDS = { double: Kind.Double, integer: Kind.Integer, logical: Kind.Logical };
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

export function scalarOf(kind: Kind, number: number): Result {
  return kind === Kind.Double ? number : kind === Kind.Integer ? integer(number) : number !== 0;
}

/** The source for what `name` means in the environment that the source `from` gives. */
export function peeking(name: string, from: string, unit: Unit): string {
  return `${unit.refer(peek)}(${unit.refer(new Lookup(symbol(name)))}, ${from})`;
}

export function viewing(name: string, isWritten: boolean, from: string, unit: Unit): string {
  if (!isWritten) return `${unit.refer(viewOf)}(${peeking(name, from, unit)})`;
  return `${unit.refer(ownView)}(${unit.refer(new Lookup(symbol(name)))}, ${from})`;
}

export function writeScalarLoad(name: string, { number, kind }: Numeric, from: string, unit: Unit): void {
  const value = unit.temporary(peeking(name, from, unit));
  unit.line(
    `${kind} = ${unit.refer(kindOf)}(${value}) | 0; ${number} = +(${unit.refer(scalarNumber)}(${value}) ?? 0);`,
  );
}

/** Unpacks a view into the constants that `NumericCode` names. */
export function writeViewFields(view: string, unit: Unit): void {
  unit.line(`const ${view}Data = ${view}.data, ${view}IsBare = ${view}.isBare === true;`);
  for (const field of ["Kind", "Length", "Rows", "Columns"])
    unit.line(`const ${view}${field} = ${view}.${field.toLowerCase()} | 0;`);
}

/** Runs the statement `refuse` unless every function that the code takes for base's is so. */
export function writeFunctionChecks(code: NumericCode, from: string, refuse: string, unit: Unit): void {
  const { scope } = unit;
  for (const name of code.functions) {
    const isOther = `${peeking(name, from, unit)} !== ${unit.refer(scope.interpreter.base.get(name))}`;
    const mayBeOther = scope.hasForm(symbol(name)) ? `${unit.refer(symbol(name))}.shadowed && ` : "";
    unit.line(`if (${mayBeOther}${isOther}) ${refuse}`);
  }
}

/** Readies code that runs in the current environment, and the functions that it calls. */
export function writeEntry(code: NumericCode, refuse: string, unit: Unit): void {
  writeFunctionChecks(code, "environment", refuse, unit);
  code.callees.writeEntry(refuse);
  unit.line("const depth = interpreter.depthLimit - interpreter.stack.depth;");
  for (const [name, variable] of code.scalars) {
    unit.line(`let ${variable.number} = 0, ${variable.kind} = 0;`);
    writeScalarLoad(name, variable, "environment", unit);
  }
  for (const [name, { view, isWritten }] of code.vectors) {
    unit.line(`const ${view} = ${viewing(name, isWritten, "environment", unit)};`);
    writeViewFields(view, unit);
  }
}

/** Entering has a cost, so code that keeps giving up is tried ever less often. */
export class Attempts {
  /** How many chances to let pass before trying again. */
  pause = 0;
  private nextPause = 0;

  protected note(wasWorthwhile: boolean): void {
    this.nextPause = wasWorthwhile ? 0 : Math.min(2 * this.nextPause + 1, LONGEST_PAUSE);
    this.pause = this.nextPause >> 2;
  }
}
