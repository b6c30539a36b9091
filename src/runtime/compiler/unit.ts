/**
 * The JavaScript being written for one function body or loop. Variables stay in their slots and values keep
 * their usual forms, so compiled code can hand any expression to the tree at any moment. What it gains is a
 * branch for each likely type at each place, from which the engine keeps only those that are taken.
 *
 * Types are tested through `constructor`, which unlike `instanceof` folds into the check of an object's shape.
 * No text from the script becomes source: names and strings are passed in as values.
 */

import { generateFunction } from "../../numeric/kernel.ts";
import {
  type Call,
  type Environment,
  type Result,
  RPromise,
  ScalarInteger,
  type Value,
  Vector,
} from "../../values/index.ts";
import { RETURN } from "../jumps.ts";
import type { Scope } from "../tree/scope.ts";

/** Where an expression's value is: a JavaScript variable, which for a constant has a known value. */
export interface Operand {
  readonly name: string;
  readonly constant?: Result;
}

/** What is wanted of an expression: nothing, its value, or also whether that is visible. */
export type Use = "effect" | "value" | "result";

/** Writes code that leaves the call's value in `target`, or declines by returning false before writing. */
export type Template = (call: Call, unit: Unit, target: string, use: Use) => boolean;

export type ExpressionWriter = (code: Value, unit: Unit, use: Use) => Operand;

/** Larger code is never optimised by the engine, and is then slower than the tree. */
const MOST_LINES = 2500;

export class Unit {
  /** The label of the innermost loop in the JavaScript function being written, if there is one. */
  loop: string | null = null;
  /** Whether the code is a function's whole body, whose `return` needs no sentinel. */
  isBody = false;
  private lines: string[] = [];
  private readonly functions: string[] = [];
  private readonly constants = new Map<unknown, string>();
  private names = 0;
  private size = 0;

  constructor(
    readonly scope: Scope,
    /** An environment that the code is running in, to see what its names mean at present. */
    readonly sample: Environment,
    /** Whether the function being written may return the RETURN sentinel. */
    public returns: boolean,
    private readonly writeExpression: ExpressionWriter,
  ) {}

  expression(code: Value, use: Use = "value"): Operand {
    return this.writeExpression(code, this, use);
  }

  /** Writes an expression in a block of its own, so that its temporaries take no room afterwards. */
  into(target: string, code: Value, use: Use): void {
    this.block("", () => {
      const { name } = this.expression(code, use);
      if (use !== "effect") this.line(`${target} = ${name};`);
    });
  }

  line(text: string): void {
    this.lines.push(text);
    this.size++;
  }

  block(head: string, writeBody: () => void): void {
    this.line(`${head} {`);
    writeBody();
    this.line("}");
  }

  freshName(): string {
    return `v${this.names++}`;
  }

  temporary(initial?: string): string {
    const name = this.freshName();
    this.line(initial === undefined ? `let ${name};` : `let ${name} = ${initial};`);
    return name;
  }

  /** The name by which the code reaches a value. */
  refer(value: unknown): string {
    // A map would take -0 for 0.
    if (Object.is(value, -0)) return "(-0)";
    const name = this.constants.get(value) ?? `k${this.constants.size}`;
    this.constants.set(value, name);
    return name;
  }

  setVisibility(use: Use, visible: boolean): void {
    if (use === "result") this.line(`interpreter.visible = ${visible};`);
  }

  /** Keeps a vector from changing while the code that `write` writes runs. */
  holding({ name, constant }: Operand, write: () => void): void {
    if (constant === undefined) this.line(`if (${name}?.constructor === Vector) ${name}.holders++;`);
    write();
    if (constant === undefined) this.line(`if (${name}?.constructor === Vector) ${name}.holders--;`);
  }

  /** The text that `write` writes, which is left out here so that it can be put elsewhere. */
  captured(write: () => void): string {
    const outer = this.lines;
    this.lines = [];
    write();
    const text = this.lines.join("\n");
    this.lines = outer;
    return text;
  }

  /** Declares something that all the unit's functions can reach. */
  define(declaration: string): void {
    this.functions.push(declaration);
  }

  /** An empty unit for the same code. */
  sibling(): Unit {
    return new Unit(this.scope, this.sample, false, this.writeExpression);
  }

  /** Writes a separate function of an environment and further `parameters`, and gives its name. */
  function(parameters: readonly string[], returns: boolean, writeBody: () => void): string {
    const outer = { loop: this.loop, returns: this.returns };
    const name = this.freshName();
    Object.assign(this, { loop: null, returns });
    const body = this.captured(writeBody);
    this.functions.push(
      `function ${name}(${["environment", ...parameters]}) {\nconst slots = environment.slots;\n${body}\n}`,
    );
    Object.assign(this, outer);
    return name;
  }

  /** The function with this name, or undefined if the code is too large or the host forbids making it. */
  finish<Compiled>(entry: string): Compiled | undefined {
    if (this.size > MOST_LINES) return undefined;
    const fixed = { interpreter: this.scope.interpreter, Vector, ScalarInteger, RPromise, RETURN };
    const factory = generateFunction<(...values: unknown[]) => Compiled>(
      [...Object.keys(fixed), ...this.constants.values()],
      `${this.functions.join("\n")}\nreturn ${entry};`,
    );
    return factory?.(...Object.values(fixed), ...this.constants.keys());
  }
}

/** Writes a branch for each kind of unboxed number that the operand may be. */
export function forEachNumber(
  unit: Unit,
  { name, constant }: Operand,
  write: (number: string, isInteger: boolean) => void,
): void {
  if (typeof constant === "number") write(name, false);
  else if (constant instanceof ScalarInteger) write(unit.refer(constant.value), true);
  else if (constant === undefined) {
    unit.block(`if (typeof ${name} === "number")`, () => write(name, false));
    unit.block(`else if (${name}?.constructor === ScalarInteger)`, () => write(`${name}.value`, true));
  }
}

/** Writes fast paths, each of which ends by `finish`ing with a value, and then the way for all other cases. */
export function withFastPaths(
  unit: Unit,
  target: string,
  writePaths: (finish: Finish) => void,
  otherwise: string,
): void {
  const label = unit.freshName();
  unit.block(`${label}:`, () => {
    writePaths((value) => `{ ${target} = ${value}; break ${label}; }`);
    unit.line(`${target} = ${otherwise};`);
  });
}

/** The test that `x` is a vector with no class. */
export function isPlainVector(x: string): string {
  return `${x}?.constructor === Vector && (${x}.attributes === null || ${x}.attributes.classes === null)`;
}

/** Gives the statement that ends a fast path with a value. */
export type Finish = (value: string) => string;

/** The statement that lets a loop or a recursion be interrupted. */
export const CHECKPOINT = "if (--interpreter.fuel < 0) interpreter.checkpoint();";
