/** How much memory one interpreter's values take. The heap cannot say, since it is shared and holds garbage. */

import type { Interpreter } from "../../runtime/interpreter.ts";
import {
  ActiveBinding,
  Attributes,
  Call,
  Closure,
  Dots,
  Environment,
  isList,
  isVector,
  RPromise,
  S4Object,
} from "../../values/index.ts";

/** About what the engine spends on one value besides its elements. */
const OVERHEAD_BYTES = 96;

function bytesOf(held: object): number {
  if (held instanceof Environment) return OVERHEAD_BYTES * (2 + held.slots.length);
  if (isVector(held) && held.spelling && !held.storage)
    return OVERHEAD_BYTES + bytesOf(held.spelling.numbers);
  if (!isVector(held) || held.storage === null) return OVERHEAD_BYTES;
  const storage = held.reserve ?? held.storage;
  if (ArrayBuffer.isView(storage)) return 2 * OVERHEAD_BYTES + storage.byteLength;
  // Runs of one string, as `rep` makes, share its characters.
  let bytes = OVERHEAD_BYTES + 8 * storage.length;
  for (let index = 0; index < storage.length; index++) {
    const item = storage[index];
    if (typeof item === "string" && item !== storage[index - 1]) bytes += 16 + item.length;
  }
  return bytes;
}

function partsOf(held: object): readonly unknown[] {
  if (held instanceof Environment) return [held.parent, held.attributes, held.slots];
  if (held instanceof RPromise) return [held.value ?? held.environment];
  if (held instanceof Closure) return [held.environment, held.attributes, held.body];
  if (held instanceof Attributes) return held.values;
  if (held instanceof Call || held instanceof Dots) return held.args;
  if (held instanceof ActiveBinding) return [held.handler];
  if (held instanceof S4Object) return [held.attributes];
  if (isVector(held)) return [held.attributes, isList(held) ? held.data : null];
  return Array.isArray(held) ? held : [];
}

/** The bytes reachable from the workspace, the options and the calls in progress. */
export function footprintOf(interpreter: Interpreter): number {
  const pending: unknown[] = [interpreter.global, ...interpreter.options.values()];
  for (let call = interpreter.stack; call.previous !== null; call = call.previous)
    pending.push(call.frame, call.args);
  // Packages are not the user's doing. Sets hold at most 2^24 entries, so plain scalars are not remembered.
  const seen = new Set<object>(
    [...interpreter.packages.loaded.values()].map(({ environment }) => environment),
  );
  let bytes = 0;
  while (pending.length > 0) {
    const held = pending.pop();
    if (typeof held === "string") bytes += held.length;
    if (typeof held !== "object" || held === null || seen.has(held)) continue;
    if (held instanceof Environment && held.label !== null && held !== interpreter.global) {
      pending.push(held.parent);
      continue;
    }
    if (!(isVector(held) && held.storage === null && held.spelling === null)) seen.add(held);
    bytes += bytesOf(held);
    for (const part of partsOf(held)) pending.push(part);
  }
  return bytes;
}
