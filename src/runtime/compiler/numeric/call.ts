/** General code's way into a numeric function that loops or recurses. */
import type { Call, Environment, Result } from "../../../values/index.ts";
import type { Unit } from "../unit.ts";
import { NumericCode } from "./code.ts";
import { Attempts, scalarOf, writeEntry } from "./entry.ts";
import { NumericFunctions } from "./functions.ts";

type Attempt = (environment: Environment) => Result | undefined;

export class NumericCall extends Attempts {
  constructor(private readonly attempt: Attempt) {
    super();
  }

  /** Undefined if the general code has to make the call. */
  run(environment: Environment): Result | undefined {
    const result = this.attempt(environment);
    this.note(result !== undefined);
    return result;
  }
}

/** Undefined unless the call is of such a function. `unit` must be new. */
export function compileNumericCall(call: Call, unit: Unit): NumericCall | undefined {
  const functions = new NumericFunctions(unit);
  const code = new NumericCode(unit, functions);
  const text = unit.captured(() => {
    const { number, kind } = code.value(call);
    unit.line(`return ${unit.refer(scalarOf)}(${kind}, ${number});`);
  });
  if (code.isHopeless || !functions.areRepetitive) return undefined;
  const attempt = unit.finish<Attempt>(
    unit.function([], false, () => {
      writeEntry(code, "return;", unit);
      unit.line(`attempt: {\n${text}\n}`);
    }),
  );
  return attempt && new NumericCall(attempt);
}
