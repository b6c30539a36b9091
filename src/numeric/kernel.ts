/**
 * Element-wise loops from scalar functions. An engine optimises a loop for the functions it has seen it
 * call, so one loop shared by every operator would inline none. A busy kernel gets its own copy instead.
 */

export type Numbers = Float64Array | Int32Array;

const ELEMENTS_BEFORE_COPYING = 4000;

/** Evaluates source written by Rivet. Undefined where the host forbids generating code. */
export function generateFunction<Generated>(
  parameters: readonly string[],
  body: string,
): Generated | undefined {
  try {
    return new Function(...parameters, `"use strict";${body}`) as Generated;
  } catch (error) {
    if (error instanceof EvalError) return undefined;
    throw error;
  }
}

/** A copy with its own type feedback. `loop` must refer to nothing outside itself. */
function copyOf<Loop>(loop: Loop): Loop {
  // Engines cache compiled code by its text, so the text must differ between copies.
  return generateFunction<() => Loop>([], `return ${loop} // ${Math.random()}`)?.() ?? loop;
}

function unaryLoop(operation: (x: number) => number, result: Numbers, operand: Numbers): boolean {
  let madeNaN = false;
  for (let index = 0; index < result.length; index++) {
    const x = operand[index];
    const y = operation(x);
    if (y === y) result[index] = y;
    else if (x !== x) result[index] = x;
    else {
      result[index] = y;
      madeNaN = true;
    }
  }
  return madeNaN;
}

function binaryLoop(
  operation: (x: number, y: number) => number,
  result: Numbers,
  left: Numbers,
  right: Numbers,
) {
  const { length } = result;
  // Each turn of a loop costs the engine as much as the arithmetic does, so the common cases take two at a time.
  const paired = length - (length & 1);
  let index = 0;
  if (right.length === 1 && left.length === length) {
    for (const y = right[0]; index < paired; index += 2) {
      result[index] = operation(left[index], y);
      result[index + 1] = operation(left[index + 1], y);
    }
  } else if (left.length === 1) {
    for (const x = left[0]; index < paired; index += 2) {
      result[index] = operation(x, right[index]);
      result[index + 1] = operation(x, right[index + 1]);
    }
  } else if (left.length === right.length) {
    for (; index < paired; index += 2) {
      result[index] = operation(left[index], right[index]);
      result[index + 1] = operation(left[index + 1], right[index + 1]);
    }
  }
  let leftIndex = left.length === 1 ? 0 : index;
  for (let rightIndex = right.length === 1 ? 0 : index; index < length; index++) {
    result[index] = operation(left[leftIndex], right[rightIndex]);
    if (++leftIndex === left.length) leftIndex = 0;
    if (++rightIndex === right.length) rightIndex = 0;
  }
}

class Kernel<Operation, Loop> {
  private elements = 0;

  constructor(
    readonly operation: Operation,
    private loop: Loop,
  ) {}

  protected loopFor(length: number): Loop {
    if (this.elements < ELEMENTS_BEFORE_COPYING) {
      this.elements += length;
      if (this.elements >= ELEMENTS_BEFORE_COPYING) this.loop = copyOf(this.loop);
    }
    return this.loop;
  }
}

export class UnaryKernel extends Kernel<(x: number) => number, typeof unaryLoop> {
  constructor(operation: (x: number) => number) {
    super(operation, unaryLoop);
  }

  /** Fills `result`, which may be `operand`. A NaN operand stays as it is. Returns whether a NaN was made. */
  run(result: Numbers, operand: Numbers): boolean {
    return this.loopFor(result.length)(this.operation, result, operand);
  }
}

export class BinaryKernel extends Kernel<(x: number, y: number) => number, typeof binaryLoop> {
  constructor(operation: (x: number, y: number) => number) {
    super(operation, binaryLoop);
  }

  /** Fills `result`, which may be either operand, recycling the shorter. */
  run(result: Numbers, left: Numbers, right: Numbers): void {
    this.loopFor(result.length)(this.operation, result, left, right);
  }
}

/** For loops of other shapes, which take the function that they apply as an argument. */
export class LoopKernel<Loop> extends Kernel<null, Loop> {
  constructor(loop: Loop) {
    super(null, loop);
  }

  override loopFor(length: number): Loop {
    return super.loopFor(length);
  }
}

/** Repeats its last answer for the same arguments: parameters seldom change from one element to the next. */
export function rememberingLast(
  operation: (x: number, y: number) => number,
): (x: number, y?: number) => number {
  const last = Float64Array.of(Number.NaN, Number.NaN, Number.NaN);
  return (x, y = 0) => {
    if (x !== last[0] || y !== last[1]) {
      last[2] = operation(x, y);
      last[0] = x;
      last[1] = y;
    }
    return last[2];
  };
}
