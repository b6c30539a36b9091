/** What the evaluator works out once for each `function` expression. */
import {
  type Definition,
  type Environment,
  isCode,
  Layout,
  Lineage,
  MISSING,
  type Node,
  RPromise,
  unbox,
  type Value,
} from "../values/index.ts";
import type { Heat } from "./compiler/heat.ts";
import type { Interpreter } from "./interpreter.ts";
import { type Matcher, matcherFor } from "./matching.ts";
import type { Scope, Step } from "./tree/scope.ts";

const DISPATCH_VARIABLES = new Set([".Generic", ".Method", ".Class"]);

/** The variable that `target <- value` changes: `x` for `names(x)[1]`. */
export function assignedName(target: Value | undefined): string | undefined {
  if (target?.type === "language") return assignedName(target.args[0]);
  if (target?.type === "character") return target.data[0] ?? undefined;
  return target?.type === "symbol" ? target.name : undefined;
}

export class FunctionCode {
  readonly layout = new Layout("frame");
  readonly matcher: Matcher;
  readonly scope: Scope;
  /** Starts as the tree, and is replaced once the function has been called often enough to compile. */
  body: Step;
  readonly heat: Heat;
  usesDispatchVariables = false;
  /** Whether `debug` has replaced the body, which calls must then not bypass. */
  isDebugged = false;
  private readonly defaults: (RPromise | Node | undefined)[] = [];
  private readonly lineages = new WeakMap<Lineage, Lineage>();
  private lastEnclosure: Lineage | null = null;
  private lastLineage = new Lineage();

  constructor(
    readonly definition: Definition,
    interpreter: Interpreter,
  ) {
    this.matcher = matcherFor(definition.formals);
    // The formals come first, so that a formal's index is its slot.
    for (const name of definition.formals.names) this.layout.slotFor(name);
    this.layout.initialCount = this.layout.slots.size;
    this.survey(definition.body);
    this.scope = interpreter.scopeFor(this.layout);
    this.heat = this.scope.heatOf(definition.body);
    this.body = this.scope.step(definition.body, { returns: true, loops: false });
  }

  /** Gives a slot to each variable that the code assigns. Any that it misses gets one when assigned. */
  private survey(code: Value): void {
    if (code.type === "symbol") this.usesDispatchVariables ||= DISPATCH_VARIABLES.has(code.name);
    if (code.type !== "language") return;
    const keyword = code.calleeName;
    const name =
      keyword === "<-" || keyword === "=" || keyword === "for" ? assignedName(code.args[0]) : undefined;
    if (name !== undefined) this.layout.slotFor(name);
    if (keyword === "function") {
      this.usesDispatchVariables ||= mentionsDispatchVariable(code);
      return;
    }
    this.survey(code.callee);
    for (const argument of code.args) this.survey(argument);
  }

  /** The lineage of frames that `enclosure` encloses. */
  lineageWithin(enclosure: Environment): Lineage {
    if (enclosure.lineage !== this.lastEnclosure) {
      this.lastEnclosure = enclosure.lineage;
      this.lastLineage = this.lineages.get(enclosure.lineage) ?? new Lineage();
      this.lineages.set(enclosure.lineage, this.lastLineage);
    }
    return this.lastLineage;
  }

  /** What a formal is bound to when no argument is given. */
  defaultFor(formal: number, frame: Environment): RPromise | typeof MISSING {
    const expression = this.definition.formals.defaults[formal];
    if (expression === MISSING) return MISSING;
    this.defaults[formal] ??= this.prepareDefault(expression);
    const prepared = this.defaults[formal];
    return prepared instanceof RPromise
      ? prepared
      : new RPromise(expression, frame, prepared, undefined, true);
  }

  /** All calls share one promise for a constant. */
  private prepareDefault(expression: Value): RPromise | Node {
    const node = this.scope.node(expression);
    if (isCode(expression)) return node;
    return new RPromise(expression, this.scope.interpreter.base, node, unbox(expression), true);
  }
}

function mentionsDispatchVariable(code: Value): boolean {
  if (code.type === "symbol") return DISPATCH_VARIABLES.has(code.name);
  return code.type === "language" && [code.callee, ...code.args].some(mentionsDispatchVariable);
}

export function codeOf(definition: Definition, interpreter: Interpreter): FunctionCode {
  definition.prepared ??= new FunctionCode(definition, interpreter);
  return definition.prepared as FunctionCode;
}
