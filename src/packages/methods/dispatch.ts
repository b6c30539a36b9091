/** The hot part of S4 dispatch: from arguments to classes to a cached method. Choosing one is R code. */
import { arg, builtin, characterOf, DeclaredBuiltin, expressionOf, stateKey } from "../../builtin/index.ts";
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
  S4Object,
  symbol,
  type Value,
  withAttributes,
} from "../../values/index.ts";

class Dispatcher implements FormalDispatch {
  /** For each generic that has methods, the formals that they are chosen by. */
  readonly signatures = new Map<string, readonly string[]>();
  readonly methods = new Map<string, Method | undefined>();
  readonly lineages = new Map<string, readonly string[]>();

  constructor(private readonly interpreter: Interpreter) {
    interpreter.methods.formal = this;
  }

  private choose(
    generic: string,
    classes: readonly (readonly string[])[],
    isRequired: boolean,
  ): Method | undefined {
    const key = `${generic}\n${classes.join("\n")}`;
    if (!this.methods.has(key)) {
      const described = listVector(classes.map((each) => characterVector(each.slice())));
      const chosen = this.interpreter.stack.invoke("methods::.dispatchTo", [generic, described, isRequired]);
      this.methods.set(key, isFunction(chosen) ? methodWithoutClass(chosen, generic) : undefined);
    }
    return this.methods.get(key);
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

  lineageOf(object: Value): readonly string[] {
    const classes = classOf(object);
    let lineage = this.lineages.get(classes[0]);
    if (lineage === undefined) {
      const { topLevel } = this.interpreter;
      lineage = characterOf(topLevel.invoke("methods::extends", [classes[0]]), topLevel).data as string[];
      this.lineages.set(classes[0], lineage);
    }
    return classes.length > 1 ? classes : lineage;
  }
}

/** A matrix also counts as the type of its elements. */
function classesToMatch(value: Value): readonly string[] {
  return isObject(value) || dimOf(value) === null
    ? classOf(value)
    : [...classOf(value), ...classOf(withAttributes(value, null))];
}

const dispatcher = stateKey((interpreter) => new Dispatcher(interpreter));

export const matchedClasses = builtin(".classesToMatch(x)", {
  help: "Get the classes by which a value is matched to methods and slots.",
  args: { x: arg.any },
  run: ({ x }) => characterVector(classesToMatch(x).slice()),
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
