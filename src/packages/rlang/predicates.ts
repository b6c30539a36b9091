/** The questions about names and code that every verb asks of each of its arguments. */
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { isQuosure } from "../../tables/masks.ts";
import {
  characterVector,
  generate,
  isCallTo,
  isObject,
  isVector,
  lengthOf,
  NULL,
  namesOf,
  type Value,
} from "../../values/index.ts";

/** An element without a name has the name "". */
function labelsOf(x: Value, call: Invocation): string[] {
  const names =
    isVector(x) && !isObject(x) ? namesOf(x) : arg.character.read(call.invoke("names", [x]), "x", call).data;
  if (names?.length) return names.map((name) => name ?? "");
  const length = isObject(x) ? arg.count.read(call.invoke("length", [x]), "x", call) : lengthOf(x);
  return new Array<string>(length).fill("");
}

export const names = [
  builtin("names2(x)", {
    help: 'The names of a vector, with "" for those that it lacks.',
    args: { x: arg.any },
    run: ({ x }, call) => characterVector(labelsOf(x, call)),
  }),
  builtin("have_name(x)", {
    help: "Whether each element has a name.",
    args: { x: arg.any },
    run({ x }, call) {
      const labels = labelsOf(x, call);
      return generate("logical", labels.length, (index) => labels[index] !== "");
    },
  }),
];

export const quosureTest = builtin("is_quosure(x)", {
  help: "Whether a value is code with its environment.",
  args: { x: arg.any },
  run: ({ x }) => isQuosure(x),
});

const wanted = arg.nullable(arg.character);

export const callTest = builtin("is_call(x, name = NULL, n = NULL, ns = NULL)", {
  help: "Whether a value is a call, perhaps to one of some functions, with `n` arguments or in a namespace.",
  args: { x: arg.any, name: wanted, n: arg.nullable(arg.count), ns: wanted },
  run({ x, name, n, ns }) {
    if (x.type !== "language" || (n !== undefined && x.args.length !== n)) return false;
    const [space, callee] = isCallTo(x.callee, "::") ? x.callee.args : [NULL, x.callee];
    if (ns && !ns.data.includes(space.type === "symbol" ? space.name : "")) return false;
    return name === undefined || (callee.type === "symbol" && name.data.includes(callee.name));
  },
});
