/** How functions, environments and pointers print. */

import { stateKey } from "../runtime/interpreter.ts";
import type { Invocation } from "../runtime/invocation.ts";
import { deparseLines } from "../syntax/deparse.ts";
import {
  Closure,
  Definition,
  type Environment,
  NULL,
  type RFunction,
  withAttributes,
} from "../values/index.ts";

const addresses = stateKey(() => ({ known: new WeakMap<object, number>(), next: 0x55d0c0a01000 }));

/** JavaScript hides addresses, so each object gets a number when it is first shown. */
export function addressOf(target: object, call: Invocation): string {
  const state = call.state(addresses);
  let address = state.known.get(target);
  if (address === undefined) {
    address = state.next += 56;
    state.known.set(target, address);
  }
  return `0x${address.toString(16)}`;
}

export function describeEnvironment(environment: Environment, call: Invocation): string {
  return `<environment: ${environment.label || addressOf(environment, call)}>`;
}

/** These primitives are syntax, and GNU R shows no arguments for them. */
const KEYWORDS =
  /^(?:[$@]|\[\[?)(?:<-)?$|^(?:if|for|while|repeat|break|next|return|function|<?<-|&&|\|\||[({=~:])$/;

export function describeFunction(x: RFunction, useSource: boolean, call: Invocation): string {
  if (x.type === "closure") {
    const source = useSource ? x.definition.sourceText : null;
    const code = source ?? deparseLines(withAttributes(x, null), { useSource }).join("\n");
    return x.environment === call.interpreter.global
      ? code
      : `${code}\n${describeEnvironment(x.environment, call)}`;
  }
  const primitive = `.Primitive("${x.name}")`;
  if (KEYWORDS.test(x.name)) return primitive;
  const header = deparseLines(new Closure(new Definition(x.formals, NULL), call.interpreter.global));
  const signature = header.slice(0, -1).join("\n");
  return x.kind === "closure" ? `${signature}\n.Internal(${x.name})` : `${signature} ${primitive}`;
}
