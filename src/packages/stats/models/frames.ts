import { arg, builtin, functionOf, generic, type Invocation } from "../../../builtin/index.ts";
import { categoriesOf, contrastMatrixOf, indicators } from "../../../models/contrasts.ts";
import { designMatrix } from "../../../models/design.ts";
import {
  caseLabels,
  completeTerms,
  frameOf,
  incompleteRows,
  kindOf,
  restoreColumns,
} from "../../../models/frame.ts";
import { columnNameOf, flagOf, variablesIn } from "../../../models/terms.ts";
import { asCharacter, coerce } from "../../../ops/coerce.ts";
import { extentsOf, isMatrix, marginOf } from "../../../ops/matrices.ts";
import { columnNames } from "../../../tables/columns.ts";
import { countIds } from "../../../tables/grouping.ts";
import { rowPositions, selectRows } from "../../../tables/selection.ts";
import {
  attributeOf,
  box,
  Call,
  callOf,
  dimOf,
  fieldOf,
  integerVector,
  isFactor,
  isList,
  type ListVector,
  lengthOf,
  levelsOf,
  listVector,
  NULL,
  namesAttribute,
  rangeVector,
  rowCountOf,
  symbol,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";

export const modelFrame = generic("model.frame(formula, ...)", "The variables of a model, as a data frame.");

const FRAME_ARGUMENTS = [
  "formula",
  "data",
  "subset",
  "weights",
  "na.action",
  "etastart",
  "mustart",
  "offset",
];

export const frameCall = builtin(".frameCallOf(call)", {
  help: "The call of model.frame() that a fitting function's matched call implies.",
  args: { call: arg.any },
  run({ call: fitting }, call) {
    if (fitting.type !== "language") return call.fail("the model has no call from which to rebuild its data");
    const names = FRAME_ARGUMENTS.filter((name) => fitting.names?.includes(name));
    const args = names.map((name) => fitting.args[fitting.names?.indexOf(name) ?? 0]);
    return new Call(
      callOf("::", symbol("stats"), symbol("model.frame")),
      [...args, box(true)],
      [...names, "drop.unused.levels"],
    );
  },
});

function applyNaAction(frame: ListVector, action: Value, call: Invocation): Value {
  if (action === NULL) return frame;
  const handler = functionOf(action, "na.action", call);
  const isOneOf = (...names: string[]) =>
    names.some((name) => handler === call.interpreter.packages.functionNamed(name));
  if (isOneOf("stats::na.pass")) return frame;
  const isNeedless = isOneOf("stats::na.omit", "stats::na.exclude") && incompleteRows(frame).length === 0;
  return restoreColumns(isNeedless ? frame : call.invoke(handler, [frame]), frame);
}

export const assembleFrame = builtin(".assembleFrame(terms, data, variables, extras, subset, na.action)", {
  help: "Make a model frame of evaluated variables.",
  args: {
    terms: arg.any,
    data: arg.any,
    variables: arg.list,
    extras: arg.list,
    subset: arg.any,
    "na.action": arg.any,
  },
  run({ terms, data, variables, extras, subset, "na.action": action }, call) {
    const whole = frameOf(terms, data, variables, extras, call);
    const chosen = subset === NULL ? whole : selectRows(whole, rowPositions(whole, subset, call), call);
    const frame = applyNaAction(chosen, action, call);
    if (!isList(frame) || frame.length !== whole.length) return call.fail("invalid result from na.action");
    return withAttribute(frame, "terms", completeTerms(terms, variables, frame, call));
  },
});

export const incomplete = builtin(".incompleteRows(frame)", {
  help: "The rows of a data frame that have a missing value.",
  args: { frame: arg.list },
  run: ({ frame }) => integerVector(incompleteRows(frame).map((row) => row + 1)),
});

export const dropUnusedLevels = builtin(".dropUnusedLevels(frame)", {
  help: "Drop the levels that a model frame's factors do not use.",
  args: { frame: arg.list },
  run({ frame }, call) {
    const columns = frame.data.map((column, index) => {
      if (!isFactor(column) || !countIds(column.data, levelsOf(column).length, 1).includes(0)) return column;
      if (attributeOf(column, "contrasts") !== NULL)
        call.warn(`contrasts dropped from factor ${columnNames(frame)[index]} due to missing levels`);
      return call.invoke("droplevels", [column]);
    });
    return listVector(columns, frame.attributes);
  },
});

export const columnKind = builtin(".MFclass(x)", {
  help: "The kind of a model frame's column, as prediction checks it.",
  args: { x: arg.any },
  run: ({ x }, call) => kindOf(x, call),
});

export const response = builtin('model.response(data, type = "any")', {
  help: "The response of a model frame, named by its rows.",
  args: { data: arg.list, type: arg.choice("any", "numeric", "double") },
  run({ data, type }, call) {
    if (!flagOf(attributeOf(data, "terms"), "response")) return NULL;
    let values = data.data[0];
    if (type !== "any" && isFactor(values))
      call.warn(`using type = "${type}" with a factor response will be ignored`);
    else if (type !== "any") values = withAttributes(coerce(values, "double", call), values.attributes);
    if (values.attributes?.classes?.[0] === "AsIs") values = withAttribute(values, "class", NULL);
    if (dimOf(values) && extentsOf(values)[1] === 1)
      values = withAttributes(values, values.attributes?.without("dim", "dimnames") ?? null);
    if (rowCountOf(data) === 0) return values;
    if (!isMatrix(values)) return withAttribute(values, "names", caseLabels(data));
    return marginOf(values, 0) === NULL
      ? withAttribute(values, "dimnames", listVector([caseLabels(data), marginOf(values, 1)]))
      : values;
  },
});

export const levels = builtin(".getXlevels(Terms, m)", {
  help: "The levels of each factor among a model frame's predictors.",
  args: { Terms: arg.any, m: arg.list },
  run({ Terms, m }, call) {
    const predictors = variablesIn(Terms)
      .slice(flagOf(Terms, "response") ? 1 : 0)
      .map(columnNameOf);
    const found = predictors.flatMap((name) => {
      const column = fieldOf(m, name) ?? NULL;
      const factor = column.type === "logical" ? undefined : categoriesOf(column, call);
      return factor ? [{ name, levels: attributeOf(factor, "levels") }] : [];
    });
    return predictors.length === 0
      ? NULL
      : listVector(
          found.map(({ levels }) => levels),
          namesAttribute(found.map(({ name }) => name)),
        );
  },
});

export const design = builtin(".designMatrix(terms, frame, contrasts)", {
  help: "The model matrix of some terms over a model frame.",
  args: { terms: arg.any, frame: arg.list, contrasts: arg.any },
  run: ({ terms, frame, contrasts }, call) => designMatrix(terms, frame, contrasts, call),
});

function refuseSparse(sparse: boolean, call: Invocation): void {
  if (sparse) call.fail("'sparse = TRUE' is not supported");
}

export const contrasts = builtin("contrasts(x, contrasts = TRUE, sparse = FALSE)", {
  help: "The matrix that codes a factor in models.",
  args: { x: arg.any, contrasts: arg.flag, sparse: arg.flag },
  run({ x, contrasts, sparse }, call) {
    refuseSparse(sparse, call);
    const factor =
      (x.type !== "character" && categoriesOf(x, call)) || call.fail("contrasts apply only to factors");
    return contrasts ? contrastMatrixOf(factor, call) : indicators(levelsOf(factor));
  },
});

export const treatment = builtin("contr.treatment(n, base = 1, contrasts = TRUE, sparse = FALSE)", {
  help: "Contrasts that compare each level with a baseline.",
  args: { n: arg.vector, base: arg.wholeNumber, contrasts: arg.flag, sparse: arg.flag },
  run({ n, base, contrasts, sparse }, call) {
    refuseSparse(sparse, call);
    const isCount = n.length === 1 && (n.type === "double" || n.type === "integer");
    const labels = isCount ? rangeVector(1, Math.max(0, Math.trunc(n.at(0) ?? 0))) : n;
    if (isCount && labels.length < 2) call.fail("not enough degrees of freedom to define contrasts");
    if (contrasts && labels.length < 2)
      call.fail(`contrasts not defined for ${lengthOf(labels) - 1} degrees of freedom`);
    if (contrasts && (base < 1 || base > labels.length)) call.fail("baseline group number out of range");
    return indicators(asCharacter(labels, call).data, contrasts ? base - 1 : -1);
  },
});
