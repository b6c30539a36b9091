/** What every hypothesis test builds. Simulations run tests thousands of times. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { Attributes, listVector, namesAttribute, type Value } from "../../../values/index.ts";

export const testResult = builtin(".htest(...)", {
  help: "The result of a hypothesis test, from its named components.",
  args: { dots: arg.dots },
  run: ({ dots: { values, names } }) =>
    listVector(values, Attributes.with(namesAttribute(names), "class", "htest")),
});

/** How the data were written in the call. */
export function dataName(x: Value, y: Value | undefined, call: Invocation): string {
  const textOf = (code: Value) =>
    code.type === "symbol" ? code.name : arg.string.read(call.invoke("deparse1", [code]), "x", call);
  return y === undefined ? textOf(x) : `${textOf(x)} and ${textOf(y)}`;
}

export const nameOfData = builtin(".dataName(x, y)", {
  help: "Describe a test's data by the code of one or two arguments.",
  args: { x: arg.any, y: arg.optional(arg.any) },
  run: ({ x, y }, call) => dataName(x, y, call),
});
