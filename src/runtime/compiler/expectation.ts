import { Builtin, Closure, type Environment, type RFunction, RPromise } from "../../values/index.ts";

/** What the name of a function means at present, if that can be told without running any code. */
export function expectedCallee(name: string, from: Environment): RFunction | undefined {
  for (let holder = from.holderOf(name); holder !== undefined; holder = holder.parent?.holderOf(name)) {
    const binding = holder.binding(name);
    const value = binding instanceof RPromise ? binding.value : binding;
    if (value instanceof Closure || value instanceof Builtin) return value;
  }
  return undefined;
}
