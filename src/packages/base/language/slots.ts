/** `@` and the S4 bit. The classes themselves belong to the methods package. */
import { arg, builtin } from "../../../builtin/index.ts";
import { getSlot } from "../../../ops/slots.ts";
import { Attributes, classOf, withAttributes } from "../../../values/index.ts";
import { dispatchField, fieldName } from "./brackets.ts";

export const selectSlot = builtin("@(object, name)", {
  help: "Get a slot of an S4 object.",
  args: { object: arg.any, name: arg.lazy },
  run({ object, name }, call) {
    const slot = fieldName(name.argument, call);
    const [className] = classOf(object);
    if (object.attributes?.isS4 || slot === ".Data") {
      return (
        getSlot(object, slot) ??
        call.interpreter.stack.fail(`no slot of name "${slot}" for this object of class "${className}"`)
      );
    }
    return (
      dispatchField("@", slot, call) ??
      call.fail(`no applicable method for \`@\` applied to an object of class "${className}"`)
    );
  },
});

export const replaceSlot = builtin("@<-(object, name, value)", {
  help: "Set a slot of an S4 object, checking the value's class.",
  args: { object: arg.any, name: arg.lazy, value: arg.any },
  run({ object, name, value }, call) {
    const slot = fieldName(name.argument, call);
    const dispatched = object.attributes?.isS4 ? undefined : dispatchField("@<-", slot, call);
    return dispatched ?? call.invoke("methods::slot<-", [object, slot, true, value]);
  },
});

export const asS4 = builtin("asS4(object, flag = TRUE, complete = TRUE)", {
  help: "Mark a value as an S4 object, or unmark it.",
  args: { object: arg.any, flag: arg.flag, complete: arg.ignored },
  run: ({ object, flag }) =>
    withAttributes(object, Attributes.from(object.attributes?.entries() ?? [], flag)),
});

export const standardGeneric = builtin("standardGeneric(f, fdef)", {
  help: "Hand the current call to the S4 method for the classes of its arguments.",
  args: { f: arg.string, fdef: arg.ignored },
  visibility: "as evaluated",
  run({ f }, call) {
    const { interpreter } = call;
    const current = interpreter.callIn(call.caller);
    const method = current && interpreter.methods.formal?.forGeneric(f, current);
    if (!current || !method)
      return call.fail(
        `call to standardGeneric("${f}") apparently not from the body of that generic function`,
      );
    return current.redirect(method);
  },
});
