import { arg, builtin, generic, type Invocation, stateKey } from "../../../builtin/index.ts";
import { DOT } from "../../../models/expansion.ts";
import { replaceDot } from "../../../models/rewriting.ts";
import { flagOf, makeTerms, symbolsIn, type TermsOptions, variablesIn } from "../../../models/terms.ts";
import { subset } from "../../../ops/indexing/subset.ts";
import {
  Attributes,
  attributeOf,
  box,
  Call,
  type Context,
  integerVector,
  isCallTo,
  isList,
  isNumeric,
  listOfType,
  MISSING,
  NULL,
  namesOf,
  symbol,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

export const terms = generic("terms(x, ...)", "The terms of a formula or a fitted model.");

/** Resampling fits one formula thousands of times. Every evaluation of it has the same `args`. */
const expansions = stateKey(() => new WeakMap<readonly Value[], Call>());

function remembered(formula: Call, options: TermsOptions, call: Invocation): Call {
  const known = call.state(expansions).get(formula.args);
  if (known !== undefined) return known;
  const expanded = makeTerms(formula, options, call);
  if (!symbolsIn(formula).includes(DOT)) call.state(expansions).set(formula.args, expanded);
  return expanded;
}

export const termsFormula = builtin(
  "terms.formula(x, specials = NULL, abb = NULL, data = NULL, neg.out = TRUE, keep.order = FALSE, simplify = FALSE, ..., allowDotAsName = FALSE)",
  {
    help: "Expand a formula into its variables and terms.",
    args: {
      x: arg.any,
      specials: arg.nullable(arg.character),
      abb: arg.ignored,
      data: arg.any,
      "neg.out": arg.ignored,
      "keep.order": arg.flag,
      simplify: arg.flag,
      dots: arg.ignored,
      allowDotAsName: arg.flag,
    },
    run({ x, specials, data, "keep.order": keepOrder, simplify, allowDotAsName }, call) {
      if (!isCallTo(x, "~") || x.args.length < 1 || x.args.length > 2)
        return call.fail("argument is not a valid model");
      const hasColumns = data !== NULL && data.type !== "environment";
      const columns = hasColumns
        ? (namesOf(isList(data) ? data : call.invoke("as.data.frame", [data])) ?? [])
        : null;
      const options = { columns, specials: specials?.data.map(String), keepOrder, simplify, allowDotAsName };
      const expanded =
        specials || keepOrder || simplify ? makeTerms(x, options, call) : remembered(x, options, call);
      return withAttribute(expanded, ".Environment", attributeOf(x, ".Environment"));
    },
  },
);

export const fillFormula = builtin(".fillFormula(old, new)", {
  help: "Replace the dots of a new formula with the matching sides of an old one.",
  args: { old: arg.any, new: arg.any },
  run({ old, new: template }, call) {
    if (!isCallTo(old, "~") || !isCallTo(template, "~")) return call.fail("formula expected");
    const right = replaceDot(template.args.at(-1) ?? NULL, old.args.at(-1) ?? NULL);
    const [oldLeft, newLeft] = [old, template].map(({ args }) => (args.length > 1 ? args[0] : undefined));
    const left = oldLeft && newLeft ? replaceDot(newLeft, oldLeft) : (newLeft ?? oldLeft);
    return new Call(
      old.callee,
      left ? [left, right] : [right],
      null,
      old.attributes?.only("class", ".Environment"),
    );
  },
});

/** An attribute of a terms object, once the first variable is gone. */
function withoutFirstVariable(terms: Value, name: string, value: Value, context: Context): Value {
  const renumbered = (positions: Value) =>
    positions.type === "integer" ? integerVector(positions.data.map((position) => position - 1)) : positions;
  switch (name) {
    case "variables":
    case "predvars":
      return new Call(symbol("list"), variablesIn(terms, name).slice(1));
    case "factors":
      return isNumeric(value) && value.length > 0 ? subset(value, [box(-1), MISSING], false, context) : value;
    case "offset":
      return renumbered(value);
    case "specials":
      return isList(value) ? listOfType("pairlist", value.data.map(renumbered), value.attributes) : value;
    case "response":
      return box(0);
    default:
      return value;
  }
}

export const deleteResponse = builtin("delete.response(termobj)", {
  help: "The same terms with no response.",
  args: { termobj: arg.any },
  run({ termobj }, call) {
    if (termobj.type !== "language" || !flagOf(termobj, "response")) return termobj;
    const entries = termobj.attributes?.entries() ?? [];
    const attributes = Attributes.from(
      entries.map(([name, value]) => [name, withoutFirstVariable(termobj, name, value, call)]),
    );
    return new Call(termobj.callee, termobj.args.slice(1), null, attributes);
  },
});
