/** Indexing as functions. The evaluator does the plain cases itself, from the same operations. */
import { arg, builtin, type DotValues } from "../../../builtin/index.ts";
import { assignElement, assignField } from "../../../ops/indexing/assign-element.ts";
import { assignSubset } from "../../../ops/indexing/assign-subset.ts";
import { getElement, getField } from "../../../ops/indexing/element.ts";
import { subset } from "../../../ops/indexing/subset.ts";
import { dispatchBuiltin } from "../../../runtime/dispatch.ts";
import { Invocation } from "../../../runtime/invocation.ts";
import { type Argument, box, NULL, type Result, RPromise, unbox, type Value } from "../../../values/index.ts";

/** Splits off the object, which is always first whatever the names, and the named option if it is there. */
function operandsOf({ values, names }: DotValues, option: string) {
  const position = names?.indexOf(option, 1) ?? -1;
  const subscripts = values.filter(
    (_, index) => index > 0 && names?.[index] !== "drop" && names?.[index] !== "exact",
  );
  const flag = position < 0 ? true : unbox(values[position]) !== false && unbox(values[position]) !== 0;
  return { x: values[0] ?? NULL, subscripts, flag };
}

function selectElement({ dots }: { dots: DotValues }, call: Invocation): Value {
  const { x, subscripts, flag } = operandsOf(dots, "exact");
  return getElement(x, subscripts, flag, call);
}

function selectSubset({ dots }: { dots: DotValues }, call: Invocation): Value {
  const { x, subscripts, flag } = operandsOf(dots, "drop");
  return subset(x, subscripts, flag, call);
}

const args = { dots: arg.dots };

export const selectors = [
  builtin("[(...)", { help: "Select elements.", args, dispatch: "internal", run: selectSubset }),
  builtin("[[(...)", { help: "Select one element.", args, dispatch: "internal", run: selectElement }),
  builtin(".subset(...)", { help: "Select elements, without dispatch.", args, run: selectSubset }),
  builtin(".subset2(...)", { help: "Select one element, without dispatch.", args, run: selectElement }),
];

/** The new value is the argument called `value`, or else the last. */
function replacementOperands({ values }: DotValues, value: Value | undefined, call: Invocation) {
  const [x, ...subscripts] = value ? values : values.slice(0, -1);
  return {
    x: x ?? call.fail("an object and a value are needed"),
    subscripts,
    replacement: value ?? values[values.length - 1],
  };
}

export const replaceSubset = builtin("[<-(..., value)", {
  help: "Replace elements.",
  args: { dots: arg.dots, value: arg.optional(arg.any) },
  dispatch: "internal",
  run({ dots, value }, call) {
    const { x, subscripts, replacement } = replacementOperands(dots, value, call);
    return assignSubset(x, subscripts, replacement, call.owns(x), call);
  },
});

export const replaceElement = builtin("[[<-(..., value)", {
  help: "Replace one element.",
  args: { dots: arg.dots, value: arg.optional(arg.any) },
  dispatch: "internal",
  run({ dots, value }, call) {
    const { x, subscripts, replacement } = replacementOperands(dots, value, call);
    return assignElement(x, subscripts, replacement, call.owns(x), call);
  },
});

/** The name after `$` or `@`, which is not evaluated unless it came through `...`. */
export function fieldName(field: Argument, call: Invocation): string {
  const written = field instanceof RPromise ? field.expression : box(field);
  if (written.type === "symbol" && !(field instanceof RPromise && typeof field.value === "string"))
    return written.name;
  const name = field instanceof RPromise ? unbox(field.force()) : unbox(field);
  return typeof name === "string" ? name : call.fail(`invalid subscript type '${written.type}'`);
}

/** Methods get the name as a string. */
export function dispatchField(generic: string, name: string, call: Invocation): Result | undefined {
  if (call.method !== null) return undefined;
  const { interpreter, callee, names, expression, caller } = call;
  const quoted = new Invocation(
    interpreter,
    callee,
    call.args.with(1, name),
    names,
    expression,
    caller,
    null,
  );
  return dispatchBuiltin(quoted, generic, "internal");
}

export const selectField = builtin("$(x, name)", {
  help: "Select one element by name.",
  args: { x: arg.any, name: arg.lazy },
  run({ x, name }, call) {
    const field = fieldName(name.argument, call);
    return dispatchField("$", field, call) ?? getField(x, field, call);
  },
});

export const replaceField = builtin("$<-(x, name, value)", {
  help: "Replace one element by name.",
  args: { x: arg.any, name: arg.lazy, value: arg.any },
  run({ x, name, value }, call) {
    const field = fieldName(name.argument, call);
    return dispatchField("$<-", field, call) ?? assignField(x, field, value, false, call);
  },
});
