/** Reading and setting attributes, in general and by name. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { getAttribute, setAttribute } from "../../../ops/attributes.ts";
import { asCharacter, coerce } from "../../../ops/coerce.ts";
import { consecutive, gather } from "../../../ops/indexing/gather.ts";
import { dispatchedLength } from "../../../ops/length.ts";
import { storageOrder } from "../../../ops/storage-order.ts";
import {
  type AnyVector,
  Attributes,
  attributeOf,
  characterVector,
  dimOf,
  generate,
  integer,
  isList,
  isVector,
  lengthOf,
  listVector,
  MAX_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

export const attr = builtin("attr(x, which, exact = FALSE)", {
  help: "Get one attribute.",
  args: { x: arg.any, which: arg.any, exact: arg.flag },
  run({ x, which, exact }, call) {
    if (which.type !== "character") return call.fail("'which' must be of mode character");
    if (which.length !== 1) return call.fail("exactly one attribute 'which' must be given");
    const name = which.data[0] ?? "NA";
    const found = getAttribute(x, name);
    if (found !== NULL || exact) return found;
    const partial = x.attributes?.names.filter((each) => each.startsWith(name)) ?? [];
    return partial.length === 1 ? getAttribute(x, partial[0]) : NULL;
  },
});

export const setAttr = builtin("attr<-(x, which, value)", {
  help: "Set one attribute, or remove it with NULL.",
  args: { x: arg.any, which: arg.string, value: arg.any },
  run: ({ x, which, value }, call) => setAttribute(x, which, value, call, call.owns(x)),
});

export const attributes = builtin("attributes(x)", {
  help: "Get all attributes, as a list.",
  args: { x: arg.any },
  run({ x }) {
    const names = x.attributes?.names ?? [];
    if (names.length === 0) return NULL;
    return listVector(
      names.map((name) => getAttribute(x, name)),
      namesAttribute(names),
    );
  },
});

/** The shape goes first, because setting it drops the dimnames and checks depend on it. */
function setAll(
  x: Value,
  names: readonly (string | null)[],
  values: readonly Value[],
  owned: boolean,
  call: Invocation,
): Value {
  let result = x === NULL && values.some((value) => value !== NULL) ? listVector([]) : x;
  const dim = names.indexOf("dim");
  if (dim >= 0) result = setAttribute(result, "dim", values[dim], call, owned);
  for (let index = 0; index < names.length; index++) {
    const name = names[index] || call.fail("attributes must be named");
    if (index !== dim) result = setAttribute(result, name, values[index], call, owned);
  }
  return result;
}

export const setAttributes = builtin("attributes<-(x, value)", {
  help: "Replace all attributes.",
  args: { x: arg.any, value: arg.any },
  run({ x, value }, call) {
    if (value !== NULL && !isList(value)) return call.fail("attributes must be a list or NULL");
    const items = isList(value) ? value.data : [];
    const bare = withAttributes(x, Attributes.from([], x.attributes?.isS4));
    return setAll(bare, namesOf(value) ?? items.map(() => ""), items, false, call);
  },
});

const OLD_NAMES = new Map([
  [".Names", "names"],
  [".Dim", "dim"],
  [".Dimnames", "dimnames"],
  [".Tsp", "tsp"],
  [".Label", "levels"],
]);

export const structure = builtin("structure(.Data, ...)", {
  help: "Give a value with attributes added.",
  args: { ".Data": arg.any, dots: arg.dots },
  run({ ".Data": data, dots: { values, names } }, call) {
    const modern =
      names?.map((name) => (name[0] === "." && OLD_NAMES.get(name)) || name) ?? values.map(() => "");
    const classes = values[modern.indexOf("class")];
    if (data.type === "double" && classes?.type === "character" && classes.data.includes("factor")) {
      return setAll(coerce(data, "integer", call), modern, values, false, call);
    }
    return setAll(data, modern, values, call.owns(data), call);
  },
});

export const names = builtin("names(x)", {
  help: "Get the names of the elements.",
  args: { x: arg.any },
  dispatch: "internal",
  run: ({ x }) => (x.type === "environment" ? characterVector(storageOrder(x)) : getAttribute(x, "names")),
});

export const shapeGetters = Object.entries({
  dim: "Get the extents of an array.",
  dimnames: "Get the labels of an array.",
}).map(([name, help]) =>
  builtin(`${name}(x)`, {
    help,
    args: { x: arg.any },
    dispatch: "internal",
    run: ({ x }) => attributeOf(x, name),
  }),
);

export const setters = ["names", "dim", "dimnames", "levels"].map((name) =>
  builtin(`${name}<-(x, value)`, {
    help: `Set the ${name} attribute.`,
    args: { x: arg.any, value: arg.any },
    dispatch: "internal",
    run({ x, value }, call) {
      if (name === "levels" && isVector(value)) checkDistinctLevels(value, call);
      const reshapes = name === "dim" && (value !== NULL || dimOf(x) !== null);
      const target = reshapes ? setAttribute(x, "dim", NULL, call, call.owns(x)) : x;
      const unnamed = reshapes ? setAttribute(target, "names", NULL, call, call.owns(x)) : target;
      return setAttribute(unnamed, name, value, call, call.owns(x));
    },
  }),
);

function checkDistinctLevels(levels: AnyVector, call: Invocation): void {
  const seen = new Set<string | null>();
  for (const label of asCharacter(levels, call).data) {
    if (seen.has(label)) call.fail(`factor level [${seen.size + 1}] is duplicated`);
    seen.add(label);
  }
}

export const length = builtin("length(x)", {
  help: "Count the elements.",
  args: { x: arg.any },
  dispatch: "internal",
  run({ x }) {
    const count = lengthOf(x);
    return count > MAX_INTEGER ? count : integer(count);
  },
});

export const lengths = builtin("lengths(x, use.names = TRUE)", {
  help: "Count the elements of each element.",
  args: { x: arg.vector, "use.names": arg.flag },
  dispatch: "internal",
  run({ x, "use.names": useNames }, call) {
    const kept = useNames ? x.attributes?.only("names", "dim", "dimnames") : x.attributes?.only("dim");
    return generate(
      "integer",
      x.length,
      (index) => (isList(x) ? dispatchedLength(x.data[index], call) : 1),
      kept,
    );
  },
});

export const setLength = builtin("length<-(x, value)", {
  help: "Shorten a vector, or pad it with NA.",
  args: { x: arg.any, value: arg.count },
  dispatch: "internal",
  run({ x, value }, call) {
    if (x === NULL && value === 0) return x;
    const source = x === NULL ? listVector([]) : x;
    if (!isVector(source)) return call.fail("cannot set length of non-(vector or list)");
    const result = gather(source, consecutive(value));
    const labels = namesOf(source);
    result.attributes = namesAttribute(
      labels && Array.from({ length: value }, (_, index) => (index < labels.length ? labels[index] : "")),
    );
    return result;
  },
});
