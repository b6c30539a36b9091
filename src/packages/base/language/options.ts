/** The session's options. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { coerce } from "../../../ops/coerce.ts";
import { compareText } from "../../../text/collation.ts";
import {
  box,
  integer,
  isAtomic,
  isList,
  listVector,
  MAX_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  share,
  type Value,
} from "../../../values/index.ts";

/** The options that must be a whole number, with the least and greatest allowed. */
const WHOLE_NUMBERS = new Map([
  ["digits", [0, 22]],
  ["width", [10, 10000]],
  ["expressions", [25, 500000]],
  ["max.print", [1, MAX_INTEGER]],
  ["warn", [-MAX_INTEGER, MAX_INTEGER]],
  ["scipen", [-MAX_INTEGER, MAX_INTEGER]],
]);

function setOption(name: string, value: Value, call: Invocation): void {
  const { interpreter } = call;
  const [least, greatest] = WHOLE_NUMBERS.get(name) ?? [];
  if (least === undefined) {
    if (value === NULL) interpreter.options.delete(name);
    else interpreter.options.set(name, share(value));
    return;
  }
  const number = isAtomic(value) && value.length === 1 ? coerce(value, "integer", call).at(0) : null;
  if (number === null || number < least || number > greatest) {
    const allowed =
      greatest < MAX_INTEGER
        ? `invalid '${name}' parameter, allowed ${least}...${greatest}`
        : `invalid value for '${name}'`;
    call.fail(allowed);
    return;
  }
  interpreter.options.set(name, share(box(integer(number))));
  if (name === "expressions") interpreter.depthLimit = number;
}

export const options = builtin("options(...)", {
  help: "Get or set the session's options.",
  args: { dots: arg.dots },
  visibility: "as evaluated",
  run({ dots }, call) {
    const [first] = dots.values;
    const isPacked = dots.values.length === 1 && dots.names === null && (isList(first) || first === NULL);
    const values = isPacked ? coerce(first, "list", call).data : dots.values;
    const given = isPacked ? namesOf(first) : dots.names;
    const names =
      dots.values.length === 0
        ? [...call.interpreter.options.keys()].sort(compareText)
        : values.map(
            (value, index) =>
              given?.[index] ||
              (value.type === "character" ? (value.data[0] ?? "NA") : call.fail("invalid argument")),
          );
    const old = listVector(
      names.map((name) => call.option(name)),
      namesAttribute(names),
    );
    given?.forEach((name, index) => {
      if (name) setOption(name, values[index], call);
    });
    call.interpreter.visible = !isPacked && !(given?.every(Boolean) ?? false);
    return old;
  },
});

export const getOption = builtin("getOption(x, default = NULL)", {
  help: "Get one option.",
  args: { x: arg.string, default: arg.lazy },
  run: (args, call) =>
    call.interpreter.options.get(args.x) ?? (args.default.isAbsent ? NULL : args.default.force()),
});
