/** Arguments that the printing functions share, and pass on to methods. */
import { arg, type DotValues, reader } from "../../../builtin/index.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { box, type Result, type Value } from "../../../values/index.ts";

const MOST_DIGITS = 22;

export const digitsReader = arg.nullable(
  reader((value, name, call) => {
    const digits = arg.wholeNumber.read(value, name, call);
    return digits >= 1 && digits <= MOST_DIGITS ? digits : call.fail(`invalid printing digits ${digits}`);
  }),
);

/** `dots` and then those of the named arguments that are defined. */
export function joinArguments(dots: DotValues, named: Record<string, Result | undefined>): DotValues {
  const values = [...dots.values];
  const names = [...(dots.names ?? values.map(() => ""))];
  for (const [name, value] of Object.entries(named)) {
    if (value === undefined || names.includes(name)) continue;
    values.push(box(value));
    names.push(name);
  }
  return { values, names };
}

export function invokeOn(name: string, x: Value, others: DotValues, call: Invocation): Value {
  return call.invoke(name, [x, ...others.values], others.names && ["", ...others.names]);
}
