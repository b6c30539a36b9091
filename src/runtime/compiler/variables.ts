/** Compiled reads and writes of variables. */
import { MISSING, type RSymbol, type Value } from "../../values/index.ts";
import { dotsPosition, Lookup } from "../lookup.ts";
import { optionalNode } from "../tree/arguments.ts";
import { variableNode } from "../tree/variables.ts";
import type { Operand, Unit } from "./unit.ts";

/** With `optional`, a formal that was left out gives MISSING, as subscripts and builtins' arguments need. */
export function writeRead(variable: RSymbol, unit: Unit, optional = false): Operand {
  const general = `${unit.refer((optional ? optionalNode : variableNode)(variable, unit.scope))}(environment)`;
  if (variable === MISSING || dotsPosition(variable.name) > 0) return { name: unit.temporary(general) };
  const slot = unit.sample.layout.slots.get(variable.name);
  const name = unit.temporary(
    slot === undefined ? `${unit.refer(new Lookup(variable))}.binding(environment)` : `slots[${slot}]`,
  );
  unit.line(
    `if (typeof ${name} === "object" ? !(${name}?.constructor === Vector || ${name}?.constructor === ScalarInteger) : ${name} === undefined)`,
  );
  const forced = optional ? general : `${name}.force()`;
  unit.line(`${name} = ${name}?.constructor === RPromise ? (${name}.value ?? ${forced}) : ${general};`);
  return { name };
}

export function writeStore(variable: string, value: string, unit: Unit): void {
  const slot = unit.sample.layout.slotFor(variable);
  unit.block(`if (environment.traits === null && ${slot} < slots.length)`, () => {
    const old = unit.temporary(`slots[${slot}]`);
    unit.line(`if (${value}?.constructor === Vector) ${value}.holders++;`);
    unit.line(`if (${old}?.constructor === Vector) ${old}.holders--;`);
    unit.line(`slots[${slot}] = ${value};`);
  });
  unit.line(`else environment.assign(${unit.refer(variable)}, ${value});`);
}

/** A subscript or a builtin's argument, which may be left out. */
export function writeOptional(code: Value, unit: Unit): Operand {
  return code.type === "symbol" ? writeRead(code, unit, true) : unit.expression(code);
}
