/** What R code can learn of memory, which the JavaScript engine manages. */
import { arg, builtin, stateKey } from "../../../builtin/index.ts";
import { doubleVector, NULL } from "../../../values/index.ts";

export const memoryInUse = builtin(".memoryInUse()", {
  help: "Get the bytes in use for objects and for the data of numeric vectors.",
  args: {},
  run(_, call) {
    const { objects, buffers } = call.interpreter.host.memoryInUse();
    return doubleVector([objects, buffers]);
  },
});

const addresses = stateKey(() => ({ known: new WeakMap<object, number>(), count: 0 }));

export const tracemem = builtin("tracemem(x)", {
  help: "Get a label that is the same for two variables only while they share one value. Copies are not reported.",
  args: { x: arg.any },
  run({ x }, call) {
    if (x === NULL) return call.fail("cannot trace NULL");
    const state = call.state(addresses);
    if (!state.known.has(x)) state.known.set(x, ++state.count);
    return `<0x${state.known.get(x)?.toString(16).padStart(12, "0")}>`;
  },
});

export const finalizer = builtin(".atExit(f)", {
  help: "Call a function when the session ends.",
  args: { f: arg.function },
  run({ f }, { interpreter }) {
    interpreter.finalisers.push(() => interpreter.topLevel.invoke(f, []));
  },
});
