/** Runs a builtin's body on its arguments. A busy one gets generated code, in which the engine inlines each reader. */
import { generateFunction } from "../numeric/kernel.ts";
import { asJump } from "../runtime/conditions.ts";
import { type DispatchKind, hasClass } from "../runtime/dispatch.ts";
import { type Entry, Invocation, type Native } from "../runtime/invocation.ts";
import type { Plan } from "../runtime/matching.ts";
import { Dots, MISSING, NO_DOTS, NULL, type Result, RPromise, unbox, Vector } from "../values/index.ts";
import type { Parameter } from "./parameters.ts";

const CALLS_BEFORE_COMPILING = 5000;

// biome-ignore lint/suspicious/noConfusingVoidType: a builtin's body need not return anything
export type Outcome = Result | void;
type Run = (call: Invocation) => Outcome;

/** What a binder needs of a declaration. */
export interface Body {
  readonly dispatch?: DispatchKind;
  readonly visibility?: "invisible" | "as evaluated";
  run(args: Record<string, unknown>, call: Invocation): Outcome;
}

const RUN_BODY =
  "try { result = run(args, call); } catch (thrown) { throw asJump(thrown, call.interpreter, call); }";

/** Serves the calls that match by one plan. */
export class Binder {
  private calls = 0;
  private entry: Entry | undefined;
  private readonly runBody: Body["run"];

  constructor(
    private readonly builtin: Native,
    private readonly body: Body,
    private readonly parameters: readonly Parameter[],
    private readonly plan: Plan,
  ) {
    this.runBody = body.run;
  }

  run: Run = (call) => {
    if (this.calls++ === 2 * CALLS_BEFORE_COMPILING) this.run = this.compileRun() ?? this.run;
    const { parameters, plan } = this;
    const args: Record<string, unknown> = {};
    for (let formal = 0; formal < parameters.length; formal++) {
      const parameter = parameters[formal];
      args[parameter.key] =
        parameter.name === "..."
          ? parameter.readDots(plan, call)
          : parameter.read(plan.sources[formal], call);
    }
    try {
      return this.runBody(args, call);
    } catch (thrown) {
      throw asJump(thrown, call.interpreter, call);
    }
  };

  /** Undefined until the builtin has been called often enough. */
  entryFor(count: number): Entry | undefined {
    if (this.calls > CALLS_BEFORE_COMPILING) this.entry ??= this.compileEntry(count);
    return this.entry;
  }

  /** The loop of `run`, unrolled. */
  private compileRun(): Run | undefined {
    const record = this.record((formal, source) => {
      if (source === "dots") return `p${formal}.readDots(plan, call)`;
      const value = `(given = call.args[${source}]) instanceof RPromise ? (given = given.value) : given`;
      return `(${value}) === undefined || given === MISSING ? p${formal}.read(${source}, call) : ${reading(formal, "given")}`;
    });
    return this.generate(`(call) => { let given, result; ${record} ${RUN_BODY} return result; }`);
  }

  /** All that `CallSite.applyTo` and the builtin's `apply` do, for arguments that need no dispatch. */
  private compileEntry(count: number): Entry | undefined {
    const { dispatch, visibility } = this.body;
    const values = Array.from({ length: count }, (_, index) => `a${index}`);
    const dispatching = dispatch === undefined ? 0 : dispatch === "Ops" || dispatch === "matrixOps" ? 2 : 1;
    const obstacles = [
      ...values.map((value) => `${value} === MISSING`),
      ...values.slice(0, dispatching).map((value) => `(method === null && hasClass(${value}))`),
    ];
    const record = this.record((formal, source) => {
      if (source !== "dots") return reading(formal, values[source]);
      const dots = this.plan.leftovers.map((index) => values[index]);
      return reading(formal, dots.length === 0 ? "NO_DOTS" : `new Dots([${dots}], plan.leftoverNames)`);
    });
    const holding = (change: string) =>
      values.map((value) => `if (${value} instanceof Vector) ${value}.holders${change};`).join("");
    const visible = visibility === undefined ? "result !== undefined" : "false";
    return this.generate(`(${["site", "caller", "method", ...values]}) => {
      if (${obstacles.join(" || ") || false}) return site.applyTo(builtin, [${values}], caller, method);
      const { interpreter, call: expression } = site;
      const call = new Invocation(interpreter, builtin, [${values}], expression.names, expression, caller, method);
      ${holding("++")}
      let result;
      ${record}
      ${RUN_BODY}
      ${holding("--")}
      ${visibility === "as evaluated" ? "" : `interpreter.visible = ${visible};`}
      return result instanceof Vector ? (result.length === 1 ? unbox(result) : result) : result ?? NULL;
    }`);
  }

  /** The source that makes `args`, the body's record of arguments. `supplied` gives that of an argument, or of the dots. */
  private record(supplied: (formal: number, source: number | "dots") => string): string {
    const field = ({ name, reader, constantDefault }: Parameter, formal: number) => {
      const source = this.plan.sources[formal];
      if (reader.kind === "dots") return supplied(formal, "dots");
      if (name === "...") return `p${formal}.readDots(plan, call)`;
      if (source >= 0 && reader.kind !== "lazy") return supplied(formal, source);
      if (reader.kind === "optional") return "undefined";
      const isConstant = reader.kind === "value" && constantDefault !== undefined;
      return isConstant ? reading(formal, `default${formal}`) : `p${formal}.read(${source}, call)`;
    };
    const fields = this.parameters.map(
      (each, formal) => `${JSON.stringify(each.key)}: ${field(each, formal)}`,
    );
    return `const args = {${fields}};`;
  }

  private generate<Generated>(source: string): Generated | undefined {
    const { builtin, parameters, plan, runBody: run } = this;
    const known = { builtin, parameters, plan, run, asJump, hasClass, unbox };
    const fixed = { ...known, Dots, Invocation, RPromise, Vector, MISSING, NO_DOTS, NULL };
    const constants = parameters.map(
      (_, formal) =>
        `const p${formal} = parameters[${formal}],
          { name: name${formal}, constantDefault: default${formal}, reader: { read: read${formal} } } = p${formal};`,
    );
    // Engines cache compiled code, with its type feedback, by its text, so the text must name the builtin.
    const label = JSON.stringify(builtin.name);
    const factory = generateFunction<(...values: unknown[]) => Generated>(
      Object.keys(fixed),
      `${constants.join("")} return { ${label}: ${source} }[${label}];`,
    );
    return factory?.(...Object.values(fixed));
  }
}

function reading(formal: number, value: string): string {
  return `read${formal}(${value}, name${formal}, call)`;
}
