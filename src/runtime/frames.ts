/** A closure's call from start to end: its frame is filled, run on the stack, and released. */
import {
  type Argument,
  blankSlots,
  type Closure,
  characterVector,
  Dots,
  Environment,
  hold,
  MISSING,
  NO_DOTS,
  type Node,
  type Result,
  RPromise,
  release,
  Vector,
} from "../values/index.ts";
import { asJump, tooDeep } from "./conditions.ts";
import { codeOf, type FunctionCode } from "./function-code.ts";
import type { Invocation } from "./invocation.ts";
import { FunctionReturn, Halt, RETURN, type Sentinel } from "./jumps.ts";

const DEEP = 50;

export function applyClosure(invocation: Invocation, closure: Closure): Result {
  const code = codeOf(closure.definition, invocation.interpreter);
  return runFrame(invocation, makeFrame(invocation, closure, code), code);
}

/**
 * Runs a call whose frame has been filled, which compiled code does for itself. This is on the host's stack
 * once for each R call, so it keeps its own frame small.
 */
export function runFrame(invocation: Invocation, frame: Environment, code: FunctionCode): Result {
  prepare(invocation, frame, code);
  push(invocation, frame);
  let outcome: Result | Sentinel;
  try {
    outcome = code.body(frame);
  } catch (thrown) {
    outcome = recover(invocation, thrown);
  }
  outcome = pop(invocation, outcome);
  if (frame.captured) captureCallers(invocation.args);
  else releaseFrame(frame, invocation.args);
  return outcome;
}

function prepare({ interpreter, args }: Invocation, frame: Environment, code: FunctionCode): void {
  // Recursion is compiled early, since compiled code needs far less stack than the tree and a browser has little.
  if (interpreter.stack.depth > DEEP) code.heat.hasten();
  if (code.heat.rises()) code.body = code.scope.compileBody(code.definition.body, frame) ?? code.body;
  if (--interpreter.fuel < 0) interpreter.checkpoint();
  for (let index = 0; index < args.length; index++) {
    const argument = args[index];
    if (argument instanceof RPromise) argument.users++;
  }
}

function makeFrame(invocation: Invocation, closure: Closure, code: FunctionCode): Environment {
  const { args } = invocation;
  const { dotsIndex } = closure.formals;
  const { sources, leftovers, leftoverNames } = invocation.matchTo(code.matcher, dotsIndex >= 0);
  const slots = blankSlots(code.layout.slots.size);
  const frame = new Environment(
    closure.environment,
    code.layout,
    slots,
    code.lineageWithin(closure.environment),
  );
  for (let formal = 0; formal < sources.length; formal++) {
    const argument = sources[formal] < 0 ? MISSING : args[sources[formal]];
    if (argument instanceof Vector) argument.holders++;
    slots[formal] = argument === MISSING ? code.defaultFor(formal, frame) : argument;
  }
  if (dotsIndex >= 0) {
    slots[dotsIndex] = leftovers.length === 0 ? NO_DOTS : new Dots(pick(args, leftovers), leftoverNames);
  }
  if (code.usesDispatchVariables) bindDispatchVariables(invocation, frame);
  return frame;
}

function pick(args: readonly Argument[], indices: readonly number[]): Argument[] {
  const picked = new Array<Argument>(indices.length);
  for (let index = 0; index < indices.length; index++) {
    picked[index] = args[indices[index]];
    hold(picked[index]);
  }
  return picked;
}

function bindDispatchVariables({ method }: Invocation, frame: Environment): void {
  if (method === null) return;
  frame.bind(".Generic", method.generic);
  frame.bind(".Class", characterVector(method.classes.slice(method.position + 1)));
  frame.bind(
    ".Method",
    characterVector(method.operands?.map((used) => (used ? method.name : "")) ?? [method.name]),
  );
}

/** A frame that outlives its call may yet force its promises, in the frames they came from. */
function captureCallers(args: readonly Argument[]): void {
  for (const argument of args) {
    if (argument instanceof RPromise && argument.value === undefined) argument.environment.captured = true;
  }
}

function releaseFrame({ slots }: Environment, args: readonly Argument[]): void {
  for (let slot = 0; slot < slots.length; slot++) release(slots[slot]);
  for (let index = 0; index < args.length; index++) {
    const argument = args[index];
    if (argument instanceof RPromise) argument.finish();
  }
}

/** Runs `body` with the invocation on R's call stack, where `return`, `on.exit` and `sys.call` find it. */
export function runOnStack(invocation: Invocation, frame: Environment, body: Node): Result {
  push(invocation, frame);
  let result: Result;
  try {
    result = body(frame);
  } catch (thrown) {
    result = recover(invocation, thrown);
  }
  return pop(invocation, result);
}

function push(invocation: Invocation, frame: Environment): void {
  const { interpreter } = invocation;
  const previous = interpreter.stack;
  if (previous.depth >= interpreter.depthLimit) tooDeep(interpreter);
  invocation.frame = frame;
  invocation.previous = previous;
  invocation.depth = previous.depth + 1;
  interpreter.stack = invocation;
}

function pop(invocation: Invocation, outcome: Result | Sentinel): Result {
  const { interpreter } = invocation;
  let result = outcome === RETURN ? interpreter.returned : (outcome as Result);
  if (invocation.exitCode !== null) result = runExitCode(invocation, result) ?? result;
  interpreter.stack = invocation.previous as Invocation;
  return result;
}

function recover(invocation: Invocation, thrown: unknown): Result {
  const { interpreter } = invocation;
  interpreter.stack = invocation;
  const jump = asJump(thrown, interpreter, invocation);
  interpreter.stack = invocation;
  if (jump instanceof FunctionReturn && jump.frame === invocation.frame) return jump.value;
  const returned = jump instanceof Halt ? undefined : runExitCode(invocation, undefined);
  if (returned !== undefined) return returned;
  interpreter.stack = invocation.previous as Invocation;
  throw jump;
}

/** Runs the `on.exit` code. Gives a value only if that code calls `return`. */
function runExitCode(invocation: Invocation, result: Result | undefined): Result | undefined {
  const { interpreter } = invocation;
  const { visible } = interpreter;
  let returned: Result | undefined;
  hold(result);
  for (let exit: Node | undefined = invocation.takeExitCode(); exit; exit = invocation.takeExitCode()) {
    interpreter.returnValue = result;
    try {
      exit(invocation.frame as Environment);
      interpreter.visible = visible;
    } catch (thrown) {
      returned = recover(invocation, thrown);
    }
  }
  release(result);
  return returned;
}
