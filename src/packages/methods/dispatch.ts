/** The hot part of S4 dispatch: from arguments to classes to a cached method. Choosing one is R code. */
import { arg, builtin, DeclaredBuiltin, expressionOf, Generic, stateKey } from "../../builtin/index.ts";
import { getSlot, setSlot } from "../../ops/slots.ts";
import type { Interpreter } from "../../runtime/interpreter.ts";
import { Invocation } from "../../runtime/invocation.ts";
import { isMissing } from "../../runtime/lookup.ts";
import {
  type FormalDispatch,
  internalDefault,
  type Method,
  methodWithoutClass,
} from "../../runtime/methods.ts";
import {
  Attributes,
  Call,
  characterVector,
  classOf,
  dimOf,
  isFunction,
  isObject,
  listVector,
  MISSING,
  NULL,
  namesOf,
  S4Object,
  symbol,
  type Value,
  withAttributes,
} from "../../values/index.ts";

class Dispatcher implements FormalDispatch {
  /** For each generic that has methods, the formals that they are chosen by. */
  readonly signatures = new Map<string, readonly string[]>();
  readonly methods = new Map<string, Map<string, Method | undefined>>();
  readonly lineages = new Map<string, readonly string[]>();

  constructor(private readonly interpreter: Interpreter) {
    interpreter.methods.formal = this;
  }

  private choose(
    generic: string,
    classes: readonly (readonly string[])[],
    isRequired: boolean,
  ): Method | undefined {
    // One argument of one class is by far the commonest case, and needs no new string.
    const key = classes.length === 1 && classes[0].length === 1 ? classes[0][0] : classes.join("\n");
    const methods = this.methods.get(generic) ?? new Map<string, Method | undefined>();
    if (!methods.has(key)) {
      this.methods.set(generic, methods);
      const described = listVector(classes.map((each) => characterVector(each.slice())));
      const chosen = this.interpreter.stack.invoke("methods::.dispatchTo", [generic, described, isRequired]);
      methods.set(key, isFunction(chosen) ? methodWithoutClass(chosen, generic) : undefined);
    }
    return methods.get(key);
  }

  forBuiltin(generic: string, args: readonly Value[]): Method | undefined {
    const classes = this.signatures
      .get(generic)
      ?.map((_, index) => ((args[index] ?? MISSING) === MISSING ? ["missing"] : classesToMatch(args[index])));
    return classes && this.choose(generic, classes, false);
  }

  forGeneric(generic: string, { frame }: Invocation): Method | undefined {
    if (frame === null) return undefined;
    const classOfFormal = (name: string) =>
      isMissing(name, frame) ? ["missing"] : classesToMatch(frame.get(name) ?? NULL);
    return this.choose(generic, this.signatures.get(generic)?.map(classOfFormal) ?? [], true);
  }

  /** These classes and all that they extend, nearest first. */
  ancestry(classes: readonly string[]): readonly string[] {
    const key = classes.length === 1 ? classes[0] : classes.join("\n");
    let lineage = this.lineages.get(key);
    if (lineage === undefined) {
      const distances = this.interpreter.topLevel.invoke("methods::.ancestry", [
        characterVector(classes.slice()),
      ]);
      lineage = namesOf(distances)?.map(String) ?? [];
      this.lineages.set(key, lineage);
    }
    return lineage;
  }

  lineageOf(object: Value): readonly string[] {
    const classes = classOf(object);
    return classes.length > 1 ? classes : this.ancestry(classes);
  }
}

/** A matrix also counts as the type of its elements. */
function classesToMatch(value: Value): readonly string[] {
  return isObject(value) || dimOf(value) === null
    ? classOf(value)
    : [...classOf(value), ...classOf(withAttributes(value, null))];
}

const dispatcher = stateKey((interpreter) => new Dispatcher(interpreter));

export const lineage = builtin(".lineage(classes)", {
  help: "Get some classes and all that they extend, nearest first.",
  args: { classes: arg.character },
  run: ({ classes }, call) =>
    characterVector(call.state(dispatcher).ancestry(classes.data.map(String)).slice()),
});

export const is = builtin("is(object, class2)", {
  help: "Tell whether an object has or extends a class, or list all that it does.",
  args: { object: arg.any, class2: arg.optional(arg.any) },
  run({ object, class2 }, call) {
    const classes = call.state(dispatcher).ancestry(classesToMatch(object));
    if (class2 === undefined) return characterVector(classes.slice());
    const wanted = arg.string.read(class2.attributes?.get("className") ?? class2, "class2", call);
    return wanted === "ANY" || classes.includes(wanted);
  },
});

export const forgetChoices = builtin(".forgetChoices(generics = character(), signature = character())", {
  help: "Empty the caches after a definition has changed, and note what some generics now dispatch on.",
  args: { generics: arg.character, signature: arg.character },
  run({ generics, signature }, call) {
    const { methods, lineages, signatures } = call.state(dispatcher);
    methods.clear();
    lineages.clear();
    for (const generic of generics.data) signatures.set(generic ?? "", signature.data.map(String));
  },
});

export const dispatchesItself = builtin(".dispatchesItself(f)", {
  help: "Tell whether a function looks for methods without being made generic.",
  args: { f: arg.any },
  run: ({ f }) =>
    f instanceof DeclaredBuiltin && (f.declaration.dispatch !== undefined || f.name.startsWith("$")),
});

export const isBuiltinGeneric = builtin(".isBuiltinGeneric(f)", {
  help: "Tell whether a function does nothing but call an S3 method.",
  args: { f: arg.any },
  run: ({ f }) => f instanceof Generic,
});

export const runningGeneric = builtin(".runningGeneric(frame)", {
  help: "Get the name of the generic whose method runs in a frame, or NULL.",
  args: { frame: arg.environment },
  run: ({ frame }, call) => call.interpreter.callIn(frame)?.method?.generic ?? NULL,
});

export const callMethod = builtin(".callMethod(.method, .generic, ...)", {
  help: "Call a function as a method of a generic; a builtin then does not dispatch again.",
  args: { ".method": arg.function, ".generic": arg.string, dots: arg.lazyDots },
  visibility: "as evaluated",
  run({ ".method": callee, ".generic": generic, dots }, call) {
    const method = callee.type === "builtin" ? internalDefault(callee) : methodWithoutClass(callee, generic);
    const written = new Call(symbol(generic), dots.args.map(expressionOf), dots.names);
    return new Invocation(
      call.interpreter,
      callee,
      dots.args,
      dots.names,
      written,
      call.caller,
      method,
    ).run();
  },
});

export const blankObject = builtin(".blankObject()", {
  help: "Make an S4 object with no class and no slots.",
  args: {},
  run: () => new S4Object(Attributes.from([], true)),
});

export const slot = builtin("slot(object, name)", {
  help: "Get the slot that a string names.",
  args: { object: arg.any, name: arg.string },
  run: ({ object, name }, call) =>
    getSlot(object, name) ??
    call.fail(`no slot of name "${name}" for this object of class "${classOf(object)[0]}"`),
});

export const hasSlot = builtin(".hasSlot(object, name)", {
  help: "Tell whether an object has a slot.",
  args: { object: arg.any, name: arg.string },
  run: ({ object, name }) => getSlot(object, name) !== undefined,
});

export const putSlot = builtin(".putSlot(object, name, value)", {
  help: "Set a slot, unchecked.",
  args: { object: arg.any, name: arg.string, value: arg.any },
  run: ({ object, name, value }) => setSlot(object, name, value),
});
