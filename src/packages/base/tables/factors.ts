/** Making factors, and the methods that scripts call on them most. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { asCharacter } from "../../../ops/coerce.ts";
import { matchPositions } from "../../../ops/hashing.ts";
import { subset } from "../../../ops/indexing/subset.ts";
import { asFactor, type Encoding, encode, makeFactor, relabel, textOf } from "../../../tables/factors.ts";
import {
  Attributes,
  attributeOf,
  characterVector,
  inherits,
  isAtomic,
  levelsOf,
  NULL,
  namesOf,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

function labelled(encoding: Encoding, labels: Value, call: Invocation): Encoding {
  const text = textOf(labels, call);
  const { codes, levels } = encoding;
  if (text.length === levels.length) return relabel(encoding, text);
  if (text.length !== 1) call.fail(`invalid 'labels'; length ${text.length} should be 1 or ${levels.length}`);
  return { codes, levels: levels.map((_, index) => `${text.data[0]}${index + 1}`) };
}

function requireDistinct({ levels }: Encoding, call: Invocation): void {
  const text = characterVector(levels.slice());
  const repeat = matchPositions(text, text).findIndex((first, index) => first !== index);
  if (repeat >= 0) call.fail(`factor level [${repeat + 1}] is duplicated`);
}

export const factor = builtin(
  "factor(x = character(), levels, labels = levels, exclude = NA, ordered = is.ordered(x), nmax = NA)",
  {
    help: "Encode a vector as categories.",
    args: {
      x: arg.any,
      levels: arg.optional(arg.any),
      labels: arg.optional(arg.any),
      exclude: arg.optional(arg.any),
      ordered: arg.optional(arg.flag),
      nmax: arg.ignored,
    },
    run({ x, levels, labels, exclude, ordered }, call) {
      const encoding = encode(x, levels, exclude, call);
      if (levels !== undefined && labels === undefined) requireDistinct(encoding, call);
      const final = labels === undefined ? encoding : labelled(encoding, labels, call);
      const names = isAtomic(x) || x.attributes?.classes == null ? namesOf(x) : null;
      return makeFactor(final.codes, final.levels, ordered ?? inherits(x, "ordered"), names);
    },
  },
);

export const factorMethods = [
  builtin("as.factor(x)", {
    help: "A factor as it is, and anything else encoded as one.",
    args: { x: arg.any },
    run: ({ x }, call) => asFactor(x, call),
  }),
  builtin("is.factor(x)", {
    help: "Whether an object is a factor.",
    args: { x: arg.any },
    run: ({ x }) => inherits(x, "factor"),
  }),
  generic("levels(x)", "The categories of a factor."),
  builtin("levels.default(x)", {
    help: "The levels attribute.",
    args: { x: arg.any },
    run: ({ x }) => attributeOf(x, "levels"),
  }),
  builtin("as.character.factor(x, ...)", {
    help: "The label of each element of a factor.",
    args: { x: arg.any, dots: arg.ignored },
    run: ({ x }, call) => withAttributes(asCharacter(x, call), null),
  }),
  builtin("[.factor(x, ..., drop = FALSE)", {
    help: "Some elements of a factor, optionally with only the levels that they use.",
    args: { x: arg.any, dots: arg.dots, drop: arg.optional(arg.flag) },
    run({ x, dots, drop }, call) {
      const codes = subset(x, dots.values, drop ?? true, call);
      let { attributes } = codes;
      for (const name of ["contrasts", "levels", "class"])
        attributes = Attributes.with(attributes, name, attributeOf(x, name));
      const selected = withAttributes(codes, attributes);
      if (!drop) return selected;
      const used = encode(selected, undefined, levelsOf(x).includes(null) ? NULL : undefined, call);
      return makeFactor(used.codes, used.levels, inherits(x, "ordered"), namesOf(selected));
    },
  }),
];
