import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { categoriesOf, contrastMatrixOf, indicators } from "../../../models/contrasts.ts";
import { designMatrix } from "../../../models/design.ts";
import { caseLabels, incompleteRows, kindOf } from "../../../models/frame.ts";
import { kindMismatch } from "../../../models/levels.ts";
import { columnNameOf, flagOf, variablesIn } from "../../../models/terms.ts";
import { asCharacter, coerce } from "../../../ops/coerce.ts";
import { extentsOf, isMatrix, marginOf } from "../../../ops/matrices.ts";
import {
  attributeOf,
  dimOf,
  fieldOf,
  integerVector,
  isFactor,
  lengthOf,
  levelsOf,
  listVector,
  NULL,
  namesAttribute,
  rangeVector,
  rowCountOf,
  type Value,
  withAttribute,
  withAttributes,
} from "../../../values/index.ts";

export const incomplete = builtin(".incompleteRows(frame)", {
  help: "The rows of a data frame that have a missing value.",
  args: { frame: arg.list },
  run: ({ frame }) => integerVector(incompleteRows(frame).map((row) => row + 1)),
});

export const checkKinds = builtin(".checkMFClasses(cl, m, ordNotOK = FALSE)", {
  help: "Check that a model frame's columns are of the kinds that a model was fitted with.",
  args: { cl: arg.character, m: arg.list, ordNotOK: arg.flag },
  run({ cl, m, ordNotOK }, call) {
    const problem = kindMismatch(cl, m, ordNotOK, call);
    if (problem) call.invoke("stop", [problem, false], ["", "call."]);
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
    const predictors = variablesIn(Terms).slice(flagOf(Terms, "response") ? 1 : 0);
    const names: string[] = [];
    const found: Value[] = [];
    for (const name of predictors.map(columnNameOf)) {
      const column = fieldOf(m, name) ?? NULL;
      const factor = column.type === "logical" ? undefined : categoriesOf(column, call);
      if (factor === undefined) continue;
      names.push(name);
      found.push(attributeOf(factor, "levels"));
    }
    return predictors.length === 0 ? NULL : listVector(found, namesAttribute(names));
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
