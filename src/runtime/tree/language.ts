/** Forms that work on code or on the current call: `function`, `quote`, `~`, `missing` and `UseMethod`. */
import {
  attributesOf,
  box,
  type Call,
  Closure,
  Definition,
  type Environment,
  Formals,
  isObject,
  NULL,
  namesOf,
  type Value,
  withAttributes,
} from "../../values/index.ts";
import { useMethod } from "../dispatch.ts";
import { dotsPosition, isMissing } from "../lookup.ts";
import { returning } from "./control.ts";
import type { Form, Scope } from "./scope.ts";

function sourceTextOf({ position }: Call, scope: Scope): string | null {
  const keep = scope.interpreter.options.get("keep.source");
  if (position === null || !(position.source.keepsText ?? (keep?.type === "logical" && keep.at(0))))
    return null;
  return position.source.text.slice(position.start, position.end);
}

const functionForm: Form = (call, scope) => {
  const [formals] = call.args;
  if (formals !== NULL && (formals?.type !== "pairlist" || namesOf(formals) === null)) {
    return (environment) =>
      scope.context(call, environment).fail('invalid formal argument list for "function"');
  }
  const { interpreter } = scope;
  let definition: Definition | undefined;
  return (environment) => {
    definition ??= new Definition(Formals.fromList(formals), call.args[1] ?? NULL, sourceTextOf(call, scope));
    environment.captured = true;
    interpreter.visible = true;
    return new Closure(definition, environment);
  };
};

const quote: Form = (call, scope) => {
  if (call.args.length !== 1) return undefined;
  return () => {
    scope.interpreter.visible = true;
    return call.args[0];
  };
};

export function formulaOf(call: Call, environment: Environment): Value {
  if (isObject(call)) return call;
  environment.captured = true;
  return withAttributes(call, attributesOf({ class: "formula", ".Environment": environment }));
}

/** A form, because `...` in a formula is only a name. */
const tilde: Form = (call, scope) => (environment) => {
  scope.interpreter.visible = true;
  return formulaOf(call, environment);
};

const missing: Form = (call, scope) => {
  const [argument] = call.args;
  const name =
    argument?.type === "symbol" ? argument.name : argument?.type === "character" ? argument.at(0) : null;
  return (environment) => {
    if (name === null || !(environment.has(name) || dotsPosition(name) > 0)) {
      return scope
        .context(call, environment)
        .fail(name === null ? "invalid use of 'missing'" : `'missing(${name})' did not find an argument`);
    }
    scope.interpreter.visible = true;
    return isMissing(name, environment);
  };
};

const useMethodForm: Form = (call, scope, flow) => {
  const [generic, object] = call.args.map((argument) => scope.node(argument));
  return returning(
    (environment) => {
      const fail = (message: string) => scope.context(call, environment).fail(message);
      const name = generic?.(environment);
      const current =
        scope.interpreter.callIn(environment) ?? fail("UseMethod called from outside a function");
      if (typeof name !== "string") return fail("'generic' argument must be a character string");
      return useMethod(current, name, object && box(object(environment)), call);
    },
    scope,
    flow,
  );
};

export const LANGUAGE_FORMS: Record<string, Form> = {
  function: functionForm,
  quote,
  "~": tilde,
  missing,
  UseMethod: useMethodForm,
};
