import { stateKey } from "../runtime/interpreter.ts";
import { Invocation, takesValues } from "../runtime/invocation.ts";
import {
  type Argument,
  allocateArray,
  blankSlots,
  Call,
  DOTS,
  type Dots,
  Environment,
  hold,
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

/**
 * Calls one function many times, as `lapply` does. The function sees a call such as `FUN(X[[i]], ...)` made
 * from a frame in which that call means what it says, so `substitute` and `match.call` work in it.
 */
export class RepeatedCall {
  readonly frame: Environment;
  private readonly expression: Call;
  private readonly names: Names;
  /** Builtins that evaluate all their arguments need no promises. */
  private readonly takesValues: boolean;

  constructor(
    private readonly call: Invocation,
    name: string,
    private readonly fun: RFunction,
    /** How the arguments that vary are written. */
    private readonly written: readonly Value[],
    writtenNames: Names,
    /** The arguments that are the same each time. */
    private readonly dots: Dots,
  ) {
    const { interpreter } = call;
    const { layout, lineage } = call.state(sharedFrame);
    this.frame = new Environment(interpreter.baseNamespace, layout, blankSlots(layout.slots.size), lineage);
    this.frame.captured = true;
    this.frame.bind(name, fun);
    this.frame.bind("...", dots);
    this.expression = new Call(symbol(name), [...written, DOTS], writtenNames && [...writtenNames, ""]);
    const blanks = (items: readonly unknown[]) => items.map(() => "");
    this.names =
      writtenNames || dots.names
        ? [...(writtenNames ?? blanks(written)), ...(dots.names ?? blanks(dots.args))]
        : null;
    this.takesValues = takesValues(fun);
  }

  private argument(position: number, value: Result): Argument {
    if (this.takesValues && !(value instanceof Vector) && value !== MISSING) return value;
    return keptPromise(this.written[position], this.frame, value);
  }

  private run(varying: Argument[]): Result {
    const { interpreter } = this.call;
    const args = this.dots.args.length === 0 ? varying : varying.concat(this.dots.args);
    if (--interpreter.fuel < 0) interpreter.checkpoint();
    return unbox(
      new Invocation(interpreter, this.fun, args, this.names, this.expression, this.frame, null).run(),
    );
  }

  withOne(value: Result): Result {
    return this.run([this.argument(0, value)]);
  }

  with(values: readonly Result[]): Result {
    const args = new Array<Argument>(values.length);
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
    this.during(() => {
      for (let index = 0; index < count; index++) {
        results[index] = step(index);
        hold(results[index]);
      }
      return NULL;
    });
    return results;
  }
}

/** All such frames have one layout, so lookups and dispatch from them stay cached. */
const sharedFrame = stateKey(() => ({ layout: new Layout("frame"), lineage: new Lineage() }));
