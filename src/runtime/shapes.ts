/**
 * V8 compiles on the assumption that a field which has not changed yet never will, and throws away all the code
 * that relied on it when one does. For the evaluator's own objects that is most code, some way into a run. So
 * the fields that seldom change are changed once at the start, in objects made for the purpose.
 */
import { allocate, callOf, Definition, Environment, Formals, keptPromise, NULL } from "../values/index.ts";
import { codeOf } from "./function-code.ts";
import type { Interpreter } from "./interpreter.ts";
import { contextFor } from "./invocation.ts";
import { CallSite } from "./tree/calls.ts";

function disturb(sample: object, ...fields: string[]): void {
  const record = sample as Record<string, unknown>;
  for (const field of fields) {
    const original = record[field];
    // A count must stay a small integer, while any other field may come to hold anything.
    for (const other of typeof original === "number" ? [original + 1] : [0, sample]) record[field] = other;
    record[field] = original;
  }
}

export function loosenShapes(interpreter: Interpreter): void {
  const { global } = interpreter;
  disturb(interpreter, "returned", "returnValue", "handlers", "restarts", "depthLimit");
  disturb(allocate("list", 0), "length", "storage", "attributes", "reserve", "spelling");
  disturb(keptPromise(NULL, global, NULL), "value");
  disturb(Environment.create(null), "attributes", "traits");
  disturb(contextFor(interpreter, null, global), "frame", "exitCode", "replaced");
  disturb(new CallSite(callOf("c"), interpreter.scopeFor(null)), "entered", "entry", "valueNodes");
  disturb(codeOf(new Definition(new Formals([], []), NULL), interpreter), "body");
}
