/**
 * Closures that only compute a number from numbers, as JavaScript functions with no frames and no promises. They
 * change nothing, so their arguments can be evaluated first, and a call that gives up can be made again in full.
 */
import { rangeLength } from "../../../numeric/scalar-arithmetic.ts";
import {
  type Call,
  type Closure,
  type Definition,
  type Environment,
  isCallTo,
  isCode,
  MISSING,
  NULL,
  type Value,
} from "../../../values/index.ts";
import { codeOf } from "../../function-code.ts";
import { expectedCallee } from "../expectation.ts";
import { CHECKPOINT, type Unit } from "../unit.ts";
import { type Callees, DOUBLE, INTEGER, Kind, type Numeric, NumericCode } from "./code.ts";
import { peeking, viewing, writeFunctionChecks, writeScalarLoad, writeViewFields } from "./entry.ts";

const VECTOR_READERS = new Set(["[", "[[", "length", "nrow", "ncol", "seq_along"]);

function usesAsVector(code: Value, name: string): boolean {
  if (code.type !== "language") return false;
  const [first] = code.args;
  if (VECTOR_READERS.has(code.calleeName) && first?.type === "symbol" && first.name === name) return true;
  return code.args.some((argument) => usesAsVector(argument, name));
}

/** The body of one such function. A function gives its number, and leaves the kind in `resultKind`. */
class FunctionBody extends NumericCode {
  readonly name = this.unit.freshName();
  /** The JavaScript variable that holds the closure, once entry has found it. */
  readonly found = this.unit.freshName();
  readonly vectorFormals: readonly boolean[];
  hasLoop = false;
  private text = "";
  private loop: string | null = null;

  constructor(
    readonly closure: Closure,
    unit: Unit,
    callees: Callees,
  ) {
    super(unit, callees);
    this.vectorFormals = closure.formals.names.map((formal) => usesAsVector(closure.body, formal));
  }

  write(): void {
    this.text = this.unit.captured(() => this.tail(this.closure.body));
    const { names } = this.closure.formals;
    // A name must be a vector throughout or a scalar throughout, and a vector must come from outside.
    for (const name of this.vectors.keys())
      this.isHopeless ||= this.scalars.has(name) || this.vectorFormals[names.indexOf(name)] === false;
    this.isHopeless ||= names.some((name, formal) => this.vectorFormals[formal] && this.scalars.has(name));
    this.isHopeless ||= this.stores.length > 0;
  }

  /** An error may be left to the general code, but anything else might waste much work each time. */
  protected override unsupported(code: Value): Numeric {
    this.isHopeless ||= !isCallTo(code, "stop");
    return this.giveUp();
  }

  /** Writes code whose value is the function's. */
  private tail(code: Value): void {
    const { args, calleeName: name } = code.type === "language" ? code : { args: [], calleeName: "" };
    if (name === "{" && args.length > 0) {
      for (const statement of args.slice(0, -1)) this.statement(statement);
      this.tail(args[args.length - 1]);
    } else if (name === "if" && args.length > 1) {
      this.branch(`if (${this.test(args[0])})`, () => this.tail(args[1]));
      this.branch("else", () => (args.length > 2 ? this.tail(args[2]) : this.giveUp()));
    } else if (name === "return" && args.length === 1) this.tail(args[0]);
    else if (name === "repeat" || name === "while") this.statement(code);
    else {
      const { number, kind } = this.value(code);
      this.unit.line(`resultKind = ${kind}; return ${number};`);
      return;
    }
    this.functions.add(name);
  }

  override statement(code: Value): void {
    if (this.isHopeless) return;
    const { args, calleeName: name } = code.type === "language" ? code : { args: [], calleeName: "" };
    if (name === "return") this.tail(code);
    else if (name === "break" || name === "next") this.exit(name, code);
    else if (name === "repeat" && args.length === 1) this.turns("for (;;)", () => {}, args[0]);
    else if (name === "while" && args.length === 2)
      this.turns("for (;;)", () => this.unit.line(`if (!(${this.test(args[0])})) break;`), args[1]);
    else if (name === "for" && args.length === 3 && args[0].type === "symbol")
      this.count(args[0].name, args[1], args[2]);
    else {
      super.statement(code);
      return;
    }
    this.functions.add(name);
  }

  private exit(keyword: string, code: Value): void {
    if (this.loop === null) this.unsupported(code);
    else this.unit.line(`${keyword === "break" ? "break" : "continue"} ${this.loop};`);
  }

  private turns(head: string, writeStart: () => void, body: Value): void {
    const outer = this.loop;
    this.loop = this.unit.freshName();
    this.hasLoop = true;
    this.branch(`${this.loop}: ${head}`, () => {
      this.unit.line(CHECKPOINT);
      writeStart();
      this.statement(body);
    });
    this.loop = outer;
  }

  private count(variable: string, sequence: Value, body: Value): void {
    const { first, step, length } = this.rangeOf(sequence);
    const index = this.unit.freshName();
    this.assign(variable, { number: "0", kind: `${Kind.Other}` });
    const writeStart = () =>
      this.assign(variable, { number: `${first} + ${index} * ${step}`, kind: INTEGER });
    this.turns(`for (let ${index} = 0; ${index} < ${length}; ${index}++)`, writeStart, body);
  }

  /** `a:b`, `seq_len(n)` or `seq_along(x)`, which must be of integers. */
  private rangeOf(code: Value): { first: string; step: string; length: string } {
    const { unit } = this;
    const { args, calleeName: name } =
      code.type === "language" && code.names === null ? code : { args: [], calleeName: "" };
    this.functions.add(name);
    if (name === ":" && args.length === 2) {
      const [first, last] = args.map((end) => this.value(end).number);
      this.giveUpIf(`(${first} | 0) !== ${first} || !(Math.abs(${first}) + Math.abs(${last}) < 2 ** 31 - 2)`);
      const length = unit.temporary(`${unit.refer(rangeLength)}(${first}, ${last})`);
      return { first: `(${first} | 0)`, step: unit.temporary(`${first} <= ${last} ? 1 : -1`), length };
    }
    let length = "0";
    if (name === "seq_along" && args.length === 1 && args[0].type === "symbol") {
      const { view } = this.vector(args[0].name);
      this.giveUpIf(`${view}Kind === ${Kind.Other}`);
      length = `${view}Length`;
    } else if (name === "seq_len" && args.length === 1) {
      length = this.value(args[0]).number;
      this.giveUpIf(`(${length} | 0) !== ${length} || ${length} < 0`);
    } else this.unsupported(NULL);
    return { first: "1", step: "1", length };
  }

  private isFree(name: string): boolean {
    return !this.closure.formals.names.includes(name) && !this.scalars.get(name)?.assigned;
  }

  get freeNames(): string[] {
    return [...this.scalars.keys(), ...this.vectors.keys()].filter((name) => this.isFree(name));
  }

  /** Free variables cannot change while the code runs, so they are read once, on entry. */
  writeEntry(refuse: string): void {
    const { unit } = this;
    const home = `${this.found}.environment`;
    writeFunctionChecks(this, home, refuse, unit);
    for (const name of this.freeNames) {
      const scalar = this.scalars.get(name);
      const { view } = scalar ? { view: "" } : this.vector(name);
      unit.define(scalar ? `let ${scalar.number} = 0, ${scalar.kind} = 0;` : `let ${view} = null;`);
      if (scalar) writeScalarLoad(name, scalar, home, unit);
      else unit.line(`${view} = ${viewing(name, false, home, unit)};`);
    }
  }

  define(): void {
    const { unit } = this;
    const { names } = this.closure.formals;
    const parameters = names.map((name, formal) =>
      this.vectorFormals[formal]
        ? this.vector(name).view
        : `${this.scalar(name).number}, ${this.scalar(name).kind}`,
    );
    const body = unit.captured(() => {
      for (const [name, { number, kind, assigned }] of this.scalars) {
        if (assigned !== null) unit.line(`let ${assigned};`);
        if (assigned !== null && !names.includes(name))
          unit.line(`let ${number} = 0, ${kind} = ${Kind.Other};`);
      }
      for (const { view } of this.vectors.values()) writeViewFields(view, unit);
      unit.line(`attempt: if (depth > 0) { ${CHECKPOINT}\n${this.text}\n}`);
      unit.line(`resultKind = ${Kind.Other}; return 0;`);
    });
    unit.define(`function ${this.name}(${["depth", ...parameters]}) {\n${body}\n}`);
  }
}

/** That `name`, as seen from the caller, means this function. No caller stands for the code that is entered. */
interface Link {
  readonly caller: FunctionBody | null;
  readonly name: string;
  readonly callee: FunctionBody;
}

/** All the functions that one piece of numeric code leads to. */
export class NumericFunctions implements Callees {
  private bodies: FunctionBody[] = [];
  private links: Link[] = [];
  private readonly refused = new Set<Definition>();

  constructor(private readonly unit: Unit) {}

  /** Whether one call may do enough work to repay the cost of entering. */
  get areRepetitive(): boolean {
    const isRecursive = ({ caller, callee }: Link) =>
      caller !== null && this.bodies.indexOf(callee) <= this.bodies.indexOf(caller);
    return (
      this.bodies.some((body) => body.hasLoop || body.functions.has("Recall")) || this.links.some(isRecursive)
    );
  }

  /** The variables whose values on entry the functions rely on. */
  get freeNames(): string[] {
    return [...this.links.map(({ name }) => name), ...this.bodies.flatMap((body) => body.freeNames)];
  }

  call(call: Call, from: NumericCode): Numeric | undefined {
    const caller = from instanceof FunctionBody ? from : null;
    const isRecall = call.calleeName === "Recall" && caller !== null;
    const closure = isRecall ? caller.closure : this.closureFor(call.calleeName, caller);
    const sources = closure && this.sourcesFor(call, closure);
    const callee =
      closure && sources && this.bodyOf(closure, isRecall ? null : { caller, name: call.calleeName });
    if (callee === undefined || sources === undefined) return undefined;
    if (isRecall) caller.functions.add("Recall");
    const args = sources.map((argument, formal) =>
      this.argument(argument, callee.vectorFormals[formal], from),
    );
    const number = this.unit.temporary(`${callee.name}(${["depth - 1", ...args]})`);
    const kind = this.unit.temporary("resultKind");
    from.giveUpIf(`${kind} === ${Kind.Other}`);
    return { number, kind };
  }

  private closureFor(name: string, caller: FunctionBody | null): Closure | undefined {
    if (caller?.closure.formals.names.includes(name)) return undefined;
    const home: Environment = caller?.closure.environment ?? this.unit.sample;
    const callee = name === "" ? undefined : expectedCallee(name, home);
    return callee?.type === "closure" && !this.refused.has(callee.definition) ? callee : undefined;
  }

  /** The code of each formal's argument, or its default if that is a constant. */
  private sourcesFor({ args, names }: Call, { definition, formals }: Closure): Value[] | undefined {
    const plan = codeOf(definition, this.unit.scope.interpreter).matcher.plan(names, args.length);
    if (formals.dotsIndex >= 0 || plan.conflict !== null || plan.leftovers.length > 0) return undefined;
    if (plan.sources.some((source, formal) => source < 0 && isCode(formals.defaults[formal])))
      return undefined;
    const sources = plan.sources.map((source, formal) =>
      source < 0 ? formals.defaults[formal] : args[source],
    );
    return sources.includes(MISSING) ? undefined : sources;
  }

  private argument(code: Value, isVector: boolean, from: NumericCode): string {
    if (isVector && code.type === "symbol") return from.vector(code.name).view;
    const { number, kind } = from.value(isVector ? NULL : code);
    return `${number}, ${kind}`;
  }

  private bodyOf(closure: Closure, link: Omit<Link, "callee"> | null): FunctionBody | undefined {
    const { bodies, links } = this;
    const known = bodies.find((body) => body.closure === closure);
    const callee = known ?? new FunctionBody(closure, this.unit, this);
    if (link !== null) this.links = [...links, { ...link, callee }];
    if (known !== undefined) return known;
    this.bodies = [...bodies, callee];
    callee.write();
    if (!callee.isHopeless) return callee;
    // What was written meanwhile may call it, so that goes too.
    Object.assign(this, { bodies, links });
    this.refused.add(closure.definition);
    return undefined;
  }

  writeEntry(refuse: string): void {
    const { unit } = this;
    const found = new Set<FunctionBody>();
    unit.define(`let resultKind = ${DOUBLE};`);
    for (const { caller, name, callee } of this.links) {
      const meaning = peeking(name, caller === null ? "environment" : `${caller.found}.environment`, unit);
      if (found.has(callee)) unit.line(`if (${meaning} !== ${callee.found}) ${refuse}`);
      else {
        const { definition } = callee.closure;
        const code = unit.refer(codeOf(definition, unit.scope.interpreter));
        unit.line(`const ${callee.found} = ${meaning};`);
        unit.line(
          `if (${callee.found}?.definition !== ${unit.refer(definition)} || ${code}.isDebugged) ${refuse}`,
        );
        callee.writeEntry(refuse);
        callee.define();
        found.add(callee);
      }
    }
  }
}
