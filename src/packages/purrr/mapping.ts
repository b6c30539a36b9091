/** The loop under every map function. */
import { commonSize } from "../../builtin/common-size.ts";
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { RepeatedCall, repeatedCallOf } from "../../builtin/repeated-call.ts";
import { coerce } from "../../ops/coerce.ts";
import { itemAt } from "../../runtime/tree/loops.ts";
import {
  type AnyVector,
  type AtomicType,
  allocate,
  box,
  callOf,
  classOf,
  type Element,
  integer,
  isAtomic,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  symbol,
  type Value,
} from "../../values/index.ts";

const INDEX = symbol("i");
const SCALAR_NAMES: ReadonlyMap<string, string> = new Map([
  ["logical", "a logical"],
  ["integer", "an integer"],
  ["double", "a number"],
  ["character", "a string"],
]);
/** The class of an error about a result, for which no function is to blame. */
const BAD_RESULT = ["purrr_error_result"];

function elementsOf(x: Value, label: string, call: Invocation): AnyVector {
  if (x === NULL) return allocate("list", 0);
  if (isVector(x) && !isObject(x)) return x;
  if (!isVector(x) && x.type !== "language")
    call.fail(
      `\`${label}\` must be a vector, not ${x.type === "environment" ? "an" : "a"} ${classOf(x)[0]}.`,
    );
  return coerce(call.invoke("as.list", [x]), "list", call);
}

/** A result as an element of `type`, if nothing is lost by that. */
function elementAs(type: AtomicType, result: Result, call: Invocation): Element[AtomicType] {
  if (typeof result === "number" ? type === "double" : typeof result === "string" && type === "character")
    return result as number | string;
  const value = box(result);
  if (lengthOf(value) !== 1) call.fail(`Result must be length 1, not ${lengthOf(value)}.`, BAD_RESULT);
  if (value.type === type && isAtomic(value)) return value.at(0);
  if (value.type === "logical" && value.at(0) === null) return null;
  if (isNumeric(value) && type !== "character") {
    const converted = coerce(value, type, call).at(0);
    if (converted === null || Number(converted) === Number(value.at(0))) return converted;
  }
  const from = (!isObject(value) && SCALAR_NAMES.get(value.type)) || `a <${classOf(value)[0]}> object`;
  return call.fail(
    `Can't coerce from ${from} to ${type === "double" ? "a double" : SCALAR_NAMES.get(type)}.`,
    BAD_RESULT,
  );
}

export const mapEach = builtin(".mapEach(.inputs, .labels, .f, .type, .progress, ...)", {
  help: "Call `.f` on the inputs' elements in parallel. `i` in `.progress` is the position reached.",
  args: {
    ".inputs": arg.list,
    ".labels": arg.character,
    ".f": arg.function,
    ".type": arg.choice("list", "logical", "integer", "double", "character", "raw"),
    ".progress": arg.environment,
    dots: arg.lazyDots,
  },
  run({ ".inputs": given, ".labels": labels, ".f": fun, ".type": type, ".progress": progress, dots }, call) {
    const label = (position: number) => labels.data[position] ?? `.l[[${position + 1}]]`;
    const inputs = given.data.map((input, position) => elementsOf(input, label(position), call));
    const size = commonSize(
      inputs.map(({ length }) => length),
      label,
      call,
    );
    const source = (position: number) =>
      labels.length > 0 ? symbol(label(position)) : callOf("[[", symbol(".l"), box(position + 1));
    const written = inputs.map((_, position) => callOf("[[", source(position), INDEX));
    const tags = namesOf(given)?.map((name) => name ?? "") ?? null;
    const repeated = new RepeatedCall(call, fun, repeatedCallOf(".f", written, tags), dots);
    const { frame } = repeated;
    if (labels.length === 0) frame.bind(".l", given);
    for (const [position, name] of labels.data.entries()) frame.bind(name ?? "", inputs[position]);
    const names = inputs[0]?.length === size ? namesAttribute(namesOf(inputs[0])) : null;
    const atoms = type === "list" ? null : allocate<AtomicType>(type, size, names);
    const results = repeated.collect(size, (index) => {
      const position = integer(index + 1);
      frame.bind(INDEX.name, position);
      progress.bind(INDEX.name, position);
      const result =
        inputs.length === 1
          ? repeated.withOne(itemAt(inputs[0], index))
          : repeated.with(inputs.map((input) => itemAt(input, index % input.length)));
      if (atoms === null) return result;
      atoms.put(index, elementAs(atoms.type, result, call) as never);
      return NULL;
    });
    return (
      atoms ??
      listVector(
        results.map((result) => box(result)),
        names,
      )
    );
  },
});
