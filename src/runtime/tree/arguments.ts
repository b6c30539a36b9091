/** The arguments at one call site, ready to be evaluated or wrapped in promises. */
import {
  type Argument,
  DOTS,
  Dots,
  type Environment,
  hold,
  isCode,
  keptPromise,
  MISSING,
  type Names,
  type Node,
  RError,
  type Result,
  RPromise,
  unbox,
  type Value,
} from "../../values/index.ts";
import { isAbsent } from "../lookup.ts";
import type { Scope } from "./scope.ts";
import { type BindingReader, bindingReader, variableNode } from "./variables.ts";

type Maker = (environment: Environment) => Argument;

/** Like the expression's node, but gives MISSING for an empty argument or a formal that was left out. */
export function optionalNode(expression: Value, scope: Scope): Node {
  if (expression === MISSING) return () => MISSING;
  if (expression.type !== "symbol") return scope.node(expression);
  return variableNode(expression, scope, true);
}

/** Numbers must not give the array another representation, or reading arguments would be slow everywhere. */
export function blankArguments<Item extends Argument>(count: number): Item[] {
  const args = new Array<Argument>(count);
  if (count > 0) args[0] = MISSING;
  return args as Item[];
}

function promiseMaker(expression: Value, scope: Scope): Maker {
  if (!isCode(expression)) {
    const constant = unbox(expression);
    return () => constant;
  }
  // Formulas and quoted code are never forced, so a promise's tree waits until one is.
  let node: Node = (environment) => {
    node = scope.node(expression);
    return node(environment);
  };
  return (environment) => new RPromise(expression, environment, node, undefined, false);
}

/** What to pass for an argument that gave MISSING: the value of `quote(expr = )` is not an absent argument. */
export function emptyArgument(expression: Value, scope: Scope, environment: Environment): Argument {
  const wasLeftOut =
    expression === MISSING ||
    (expression.type === "symbol" && isAbsent(bindingReader(expression, scope)(environment)));
  return wasLeftOut ? MISSING : keptPromise(expression, environment, MISSING);
}

function valueMaker(expression: Value, scope: Scope): Maker {
  const node = optionalNode(expression, scope);
  return (environment) => {
    const value = node(environment);
    hold(value);
    return value === MISSING ? emptyArgument(expression, scope, environment) : value;
  };
}

export class ArgumentList {
  private promiseMakers: Maker[] | undefined;
  private valueMakers: Maker[] | undefined;
  private readonly readDots: BindingReader | null;
  /** Keeps the names array the same from call to call, which is what matching caches by. */
  private expansion = { dotsNames: null as Names, dotsLength: -1, names: null as Names };

  constructor(
    readonly expressions: readonly Value[],
    private readonly writtenNames: Names,
    private readonly scope: Scope,
  ) {
    this.readDots = expressions.includes(DOTS) ? bindingReader(DOTS, scope) : null;
  }

  /** Promises, but for the first and last arguments if their values are given. */
  promises(environment: Environment, first?: Result, last?: Result): Argument[] {
    this.promiseMakers ??= this.expressions.map((expression) => promiseMaker(expression, this.scope));
    const { expressions } = this;
    return this.gather(
      this.promiseMakers,
      environment,
      first === undefined ? first : keptPromise(expressions[0], environment, first),
      last === undefined ? last : keptPromise(expressions[expressions.length - 1], environment, last),
    );
  }

  /** Values, each held until the caller releases it. What came through `...` stays as it was. */
  values(environment: Environment, first?: Result, last?: Result): Argument[] {
    this.valueMakers ??= this.expressions.map((expression) => valueMaker(expression, this.scope));
    hold(first);
    hold(last);
    return this.gather(
      this.valueMakers,
      environment,
      first,
      last === MISSING ? keptPromise(last, environment, last) : last,
      true,
    );
  }

  private gather(
    makers: Maker[],
    environment: Environment,
    first?: Argument,
    last?: Argument,
    eager = false,
  ) {
    const start = first === undefined ? 0 : 1;
    const end = last === undefined ? makers.length : makers.length - 1;
    if (this.readDots === null) {
      const args = blankArguments(makers.length);
      if (first !== undefined) args[0] = first;
      for (let index = start; index < end; index++) args[index] = makers[index](environment);
      if (last !== undefined) args[end] = last;
      return args;
    }
    const args = first === undefined ? [] : [first];
    for (let index = start; index < end; index++) {
      if (this.expressions[index] !== DOTS) args.push(makers[index](environment));
      else {
        for (const argument of this.dots(environment).args) {
          if (eager && argument instanceof RPromise && !isAbsent(argument)) argument.force();
          else if (eager) hold(argument);
          args.push(argument);
        }
      }
    }
    if (last !== undefined) args.push(last);
    return args;
  }

  private dots(environment: Environment): Dots {
    const dots = this.readDots?.(environment);
    if (dots instanceof Dots) return dots;
    throw new RError("'...' used in an incorrect context");
  }

  names(environment: Environment): Names {
    if (this.readDots === null) return this.writtenNames;
    const dots = this.dots(environment);
    if (dots.names === null && this.writtenNames === null) return null;
    if (dots.names !== this.expansion.dotsNames || dots.args.length !== this.expansion.dotsLength) {
      const names = this.expressions.flatMap((expression, index) =>
        expression === DOTS ? (dots.names ?? dots.args.map(() => "")) : (this.writtenNames?.[index] ?? ""),
      );
      this.expansion = { dotsNames: dots.names, dotsLength: dots.args.length, names };
    }
    return this.expansion.names;
  }
}
