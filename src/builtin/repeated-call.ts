import { stateKey } from "../runtime/interpreter.ts";
import { Invocation, takesValues } from "../runtime/invocation.ts";
import { blankArguments } from "../runtime/tree/arguments.ts";
import {
  type Argument,
  allocateArray,
  blankSlots,
  Call,
  DOTS,
  type Dots,
  Environment,
  hold,
  integer,
  keptPromise,
  Layout,
  Lineage,
  MISSING,
  type Names,
  NULL,
  type Result,
  type RFunction,
  symbol,
  unbox,
  type Value,
  Vector,
} from "../values/index.ts";

/** The variables of the frame that the calls are made from, in the order of their slots. */
const VARIABLES = ["...", "i", "X", "FUN"] as const;

/** How the calls are written: the function's name, the arguments that vary, and then `...`. */
export function repeatedCallOf(name: string, varying: readonly Value[], names: Names = null): Call {
  return new Call(symbol(name), [...varying, DOTS], names && [...names, ""]);
}

function argumentNames({ args, names }: Call, dots: Dots): Names {
  if (names === null && dots.names === null) return null;
  const blanks = (items: readonly unknown[]) => items.map(() => "");
  return (names ?? blanks(args)).slice(0, -1).concat(dots.names ?? blanks(dots.args));
}

/**
 * Calls one function many times, as `lapply` does. The function sees a call such as `FUN(X[[i]], ...)` made
 * from a frame in which that call means what it says, so `substitute` and `match.call` work in it.
 */
export class RepeatedCall {
  readonly frame: Environment;
  private readonly names: Names;
  /** Builtins that evaluate all their arguments need no promises. */
  private readonly takesValues: boolean;

  constructor(
    private readonly call: Invocation,
    private readonly fun: RFunction,
    /** From `repeatedCallOf`. */
    private readonly expression: Call,
    /** The arguments that are the same each time. */
    private readonly dots: Dots,
    /** What the frame calls `X`. */
    source?: Value,
  ) {
    const { layout, lineage } = call.state(sharedFrame);
    const slots = blankSlots(layout.slots.size);
    slots[0] = dots;
    slots[2] = source;
    hold(source);
    this.frame = new Environment(call.interpreter.baseNamespace, layout, slots, lineage);
    this.frame.captured = true;
    if (expression.calleeName === "FUN") slots[3] = fun;
    else this.frame.bind(expression.calleeName, fun);
    this.names = argumentNames(expression, dots);
    this.takesValues = takesValues(fun);
  }

  private argument(position: number, value: Result): Argument {
    if (this.takesValues && !(value instanceof Vector) && value !== MISSING) return value;
    return keptPromise(this.expression.args[position], this.frame, value);
  }

  private run(args: Argument[]): Result {
    const { interpreter } = this.call;
    for (let index = 0; index < this.dots.args.length; index++) args.push(this.dots.args[index]);
    if (--interpreter.fuel < 0) interpreter.checkpoint();
    return unbox(
      new Invocation(interpreter, this.fun, args, this.names, this.expression, this.frame, null).run(),
    );
  }

  withOne(value: Result): Result {
    const args = blankArguments(1);
    args[0] = this.argument(0, value);
    return this.run(args);
  }

  with(values: readonly Result[]): Result {
    const args = blankArguments(values.length);
    for (let position = 0; position < values.length; position++)
      args[position] = this.argument(position, values[position]);
    return this.run(args);
  }

  /** Runs `body`, which makes the calls, with the frame on the stack. */
  during(body: () => Result): Result {
    return this.call.onStack(this.frame, body);
  }

  /** The results of `step` for each index. They count as held, since later calls must not change them. */
  collect(count: number, step: (index: number) => Result): Result[] {
    const results = allocateArray<Result>(count, NULL);
    const { slots } = this.frame;
    this.during(() => {
      for (let index = 0; index < count; index++) {
        slots[1] = integer(index + 1);
        const result = step(index);
        hold(result);
        results[index] = result;
      }
      return NULL;
    });
    return results;
  }
}

/** All such frames have one layout, so lookups and dispatch from them stay cached. */
const sharedFrame = stateKey(() => {
  const layout = new Layout("frame");
  for (const name of VARIABLES) layout.slotFor(name);
  return { layout, lineage: new Lineage() };
});
