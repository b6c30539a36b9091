/**
 * Writes code with every scalar in a pair of JavaScript variables: its number and its kind. Anything unusual,
 * from an NA to a call of `cat`, gives up the attempt, which `loop.ts` and `functions.ts` each make harmless.
 */

import { ARITHMETIC_OPERATORS, scalarNumber } from "../../../ops/operators/arithmetic.ts";
import { COMPARISON_OPERATORS } from "../../../ops/operators/comparison.ts";
import { MATH_FUNCTIONS } from "../../../ops/operators/math.ts";
import {
  type Call,
  callOf,
  DOTS,
  ENGINE_KEEPS_NA,
  MAX_INTEGER,
  MISSING,
  NA_INTEGER,
  type RSymbol,
  ScalarInteger,
  unbox,
  type Value,
} from "../../../values/index.ts";
import type { Unit } from "../unit.ts";

/** Chosen so that `a & b & Kind.Integer` is the kind of a sum. */
export enum Kind {
  Double = 0,
  Integer = 1,
  Logical = 3,
  /** Not a plain number, or not bound at all. */
  Other = 4,
}

/** JavaScript expressions for a scalar. */
export interface Numeric {
  readonly number: string;
  readonly kind: string;
}

export interface ScalarVariable extends Numeric {
  /** Whether the loop has assigned it. Null if the loop never does. */
  assigned: string | null;
}

export interface VectorVariable {
  /** The `VectorView` that the loop fetches on entry. */
  readonly view: string;
  isWritten: boolean;
}

/** One assignment to an element, with what it takes to undo it. */
export interface Store {
  readonly view: string;
  readonly offset: string;
  readonly old: string;
}

/** The closures that numeric code calls. */
export interface Callees {
  /** Writes the call, if it is of a closure that is numeric code itself. */
  call(call: Call, from: NumericCode): Numeric | undefined;
  /** Writes what runs the statement `refuse` unless the names still mean those closures. */
  writeEntry(refuse: string): void;
}

const STATEMENTS = new Set(["{", "next", "break", "if", "<-", "="]);
const EXTENTS = new Map(Object.entries({ length: "Length", nrow: "Rows", ncol: "Columns" }));
const GIVE_UP = "break attempt;";
export const DOUBLE = `${Kind.Double}`;
export const INTEGER = `${Kind.Integer}`;
const LOGICAL = `${Kind.Logical}`;

export class NumericCode {
  readonly scalars = new Map<string, ScalarVariable>();
  readonly vectors = new Map<string, VectorVariable>();
  readonly stores: Store[] = [];
  /** The functions that the code takes to be base's. */
  readonly functions = new Set<string>();
  /** Whether every attempt would be given up. */
  isHopeless = false;
  private branchDepth = 0;

  constructor(
    protected readonly unit: Unit,
    readonly callees: Callees,
  ) {}

  protected scalar(name: string): ScalarVariable {
    const variable = this.scalars.get(name) ?? {
      number: this.unit.freshName(),
      kind: this.unit.freshName(),
      assigned: null,
    };
    this.scalars.set(name, variable);
    return variable;
  }

  vector(name: string): VectorVariable {
    const variable = this.vectors.get(name) ?? { view: this.unit.freshName(), isWritten: false };
    this.vectors.set(name, variable);
    return variable;
  }

  giveUpIf(condition: string): void {
    this.unit.line(`if (${condition}) ${GIVE_UP}`);
  }

  protected unsupported(_code: Value): Numeric {
    return this.giveUp();
  }

  protected giveUp(): Numeric {
    this.isHopeless ||= this.branchDepth === 0;
    this.unit.line(GIVE_UP);
    return { number: "0", kind: DOUBLE };
  }

  private computed(number: string, kind: string): Numeric {
    return { number: this.unit.temporary(number), kind: this.unit.temporary(kind) };
  }

  protected branch(head: string, write: () => void): void {
    this.branchDepth++;
    this.unit.block(head, write);
    this.branchDepth--;
  }

  assign(name: string, { number, kind }: Numeric): void {
    const variable = this.scalar(name);
    variable.assigned ??= this.unit.freshName();
    this.unit.line(
      `${variable.number} = ${number}; ${variable.kind} = ${kind}; ${variable.assigned} = true;`,
    );
  }

  test(code: Value): string {
    const { number } = this.value(code);
    this.giveUpIf(`${number} !== ${number}`);
    return `${number} !== 0`;
  }

  statement(code: Value): void {
    if (code.type !== "language") {
      this.value(code);
      return;
    }
    const { args, calleeName: name } = code;
    if (STATEMENTS.has(name)) this.functions.add(name);
    if (name === "{") for (const each of args) this.statement(each);
    else if (name === "next") this.unit.line("break turn;");
    else if (name === "break") this.unit.line("isOver = true; break turn;");
    else if (name === "if" && args.length > 1) {
      this.branch(`if (${this.test(args[0])})`, () => this.statement(args[1]));
      if (args.length > 2) this.branch("else", () => this.statement(args[2]));
    } else if ((name === "<-" || name === "=") && args.length === 2)
      this.assignment(args[0], this.value(args[1]));
    else this.value(code);
  }

  private assignment(target: Value, value: Numeric): void {
    if (target.type === "symbol") this.assign(target.name, value);
    else if (isElement(target)) this.store(target, value);
    else this.unsupported(target);
  }

  private store(target: Call, value: Numeric): void {
    const { view, offset } = this.locate(target);
    this.vector((target.args[0] as RSymbol).name).isWritten = true;
    this.functions.add(`${target.calleeName}<-`);
    // A double vector takes any number, an integer vector also logicals, and a logical one only those.
    this.giveUpIf(`(${value.kind} & ${view}Kind) !== ${view}Kind`);
    const store = { view, offset: this.unit.freshName(), old: this.unit.freshName() };
    this.stores.push(store);
    this.unit.line(`${store.old} = ${view}Data[${offset}];`);
    // Only V8 could put an NA back from a variable.
    if (!ENGINE_KEEPS_NA) this.giveUpIf(`${store.old} !== ${store.old}`);
    this.unit.line(`${store.offset} = ${offset}; ${view}Data[${offset}] = ${value.number};`);
  }

  private locate({ args: [vector, ...subscripts] }: Call): { view: string; offset: string } {
    const { view } = this.vector((vector as RSymbol).name);
    const limits = subscripts.length === 1 ? ["Length"] : ["Rows", "Columns"];
    const [first, second] = subscripts.map((code, axis) => {
      const { number, kind } = this.value(code);
      this.giveUpIf(`${kind} === ${LOGICAL} || !(${number} >= 1 && ${number} <= ${view}${limits[axis]})`);
      return `((${number} | 0) - 1)`;
    });
    return {
      view,
      offset: this.unit.temporary(second ? `(${first} + Math.imul(${second}, ${view}Rows)) | 0` : first),
    };
  }

  value(code: Value): Numeric {
    if (code === MISSING || code === DOTS) return this.unsupported(code);
    if (code.type === "symbol") {
      const { number, kind } = this.scalar(code.name);
      this.giveUpIf(`${kind} === ${Kind.Other}`);
      return this.computed(number, kind);
    }
    if (code.type !== "language") {
      const constant = unbox(code);
      const kind = kindOf(constant);
      // A number prints as digits, which are safe in source and let the engine fold them.
      return kind === Kind.Other
        ? this.unsupported(code)
        : { number: `(${Object.is(constant, -0) ? "-0" : scalarNumber(constant)})`, kind: `${kind}` };
    }
    const result = code.names === null ? this.operation(code) : undefined;
    if (result !== undefined) this.functions.add(code.calleeName);
    return result ?? this.callees.call(code, this) ?? this.unsupported(code);
  }

  private operation(call: Call): Numeric | undefined {
    const { args, calleeName: name } = call;
    if (isElement(call)) {
      const { view, offset } = this.locate(call);
      const element = this.computed(`${view}Data[${offset}]`, `${view}Kind`);
      this.giveUpIf(
        `!${view}IsBare || ${element.number} !== ${element.number} || ${element.number} === ${NA_INTEGER}`,
      );
      return element;
    }
    if (EXTENTS.has(name) && args.length === 1 && args[0].type === "symbol") {
      const { view } = this.vector(args[0].name);
      this.giveUpIf(name === "length" ? `${view}Kind === ${Kind.Other}` : `${view}Rows === 0`);
      return { number: `${view}${EXTENTS.get(name)}`, kind: INTEGER };
    }
    if ((name === "if" || name === "ifelse") && args.length === 3)
      return this.choice(
        this.test(args[0]),
        () => this.value(args[1]),
        () => this.value(args[2]),
      );
    if ((name === "&&" || name === "||") && args.length === 2) {
      const decided = () => ({ number: name === "||" ? "1" : "0", kind: LOGICAL });
      const second = () => ({ number: `+(${this.test(args[1])})`, kind: LOGICAL });
      return name === "||"
        ? this.choice(this.test(args[0]), decided, second)
        : this.choice(this.test(args[0]), second, decided);
    }
    if (args.length === 1) return this.unary(name, args[0]);
    if (args.length > 2 && (name === "min" || name === "max"))
      return this.binary(name, args[0], callOf(name, ...args.slice(1)));
    return args.length === 2 ? this.binary(name, args[0], args[1]) : undefined;
  }

  private choice(test: string, yes: () => Numeric, no: () => Numeric): Numeric {
    const result = this.computed("0", DOUBLE);
    const keep = ({ number, kind }: Numeric) =>
      this.unit.line(`${result.number} = ${number}; ${result.kind} = ${kind};`);
    this.branch(`if (${test})`, () => keep(yes()));
    this.branch("else", () => keep(no()));
    return result;
  }

  private unary(name: string, code: Value): Numeric | undefined {
    if (name === "(" || name === "{") return this.value(code);
    if (name === "!") return this.computed(`+!(${this.test(code)})`, LOGICAL);
    if (name === "as.numeric" || name === "as.double")
      return { number: this.value(code).number, kind: DOUBLE };
    if (name === "as.integer") {
      const { number } = this.value(code);
      this.giveUpIf(`!(Math.abs(${number}) <= ${MAX_INTEGER})`);
      return this.computed(`${number} | 0`, INTEGER);
    }
    const math = MATH_FUNCTIONS.get(name);
    if (math === undefined && name !== "-") return undefined;
    const { number, kind } = this.value(code);
    if (math === undefined)
      return this.computed(`${kind} === ${DOUBLE} ? -${number} : 0 - ${number}`, `${kind} & ${INTEGER}`);
    const result = this.computed(
      `${this.unit.refer(math.onDouble)}(${number})`,
      name === "abs" ? `${kind} & ${INTEGER}` : DOUBLE,
    );
    this.giveUpIf(`${result.number} !== ${result.number}`);
    return result;
  }

  private binary(name: string, leftCode: Value, rightCode: Value): Numeric | undefined {
    if (name === "&" || name === "|") {
      const left = this.unit.temporary(this.test(leftCode));
      return this.computed(`${left} ${name} (${this.test(rightCode)})`, LOGICAL);
    }
    const arithmetic = ARITHMETIC_OPERATORS.find((operator) => operator.name === name);
    const comparison = COMPARISON_OPERATORS.find((operator) => operator.name === name);
    const operation =
      arithmetic?.onDoubles ??
      comparison?.holds ??
      (name === "min" || name === "max" ? Math[name] : undefined);
    if (operation === undefined) return undefined;
    const left = this.value(leftCode);
    const right = this.value(rightCode);
    const applied = `${this.unit.refer(operation)}(${left.number}, ${right.number})`;
    if (comparison !== undefined) {
      this.giveUpIf(`${left.number} !== ${left.number} || ${right.number} !== ${right.number}`);
      return this.computed(`+${applied}`, LOGICAL);
    }
    const result = this.computed(
      applied,
      arithmetic?.keepsIntegers === false ? DOUBLE : `${left.kind} & ${right.kind} & ${INTEGER}`,
    );
    this.unit.block(`if (${result.kind} !== ${DOUBLE})`, () => {
      this.giveUpIf(`!(Math.abs(${result.number}) <= ${MAX_INTEGER})`);
      // Integers have no negative zero.
      this.unit.line(`${result.number} += 0;`);
    });
    return result;
  }
}

export function kindOf(value: unknown): Kind {
  if (typeof value === "number") return Kind.Double;
  return value instanceof ScalarInteger
    ? Kind.Integer
    : typeof value === "boolean"
      ? Kind.Logical
      : Kind.Other;
}

/** `x[i]`, `x[[i]]` or `x[i, j]`, for a variable `x`. */
function isElement(code: Value): code is Call & { readonly isElement: true } {
  if (code.type !== "language" || (code.calleeName !== "[" && code.calleeName !== "[[")) return false;
  return (
    code.names === null &&
    code.args[0]?.type === "symbol" &&
    (code.args.length === 2 || code.args.length === 3)
  );
}
