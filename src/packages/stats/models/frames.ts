import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { categoriesOf, contrastMatrixOf, indicators } from "../../../models/contrasts.ts";
import { designMatrix } from "../../../models/design.ts";
import { incompleteRows, kindOf } from "../../../models/frame.ts";
import { offsetOf, partsOf, predictorLevels, responseOf } from "../../../models/parts.ts";
import { asCharacter } from "../../../ops/coerce.ts";
import { oneBased } from "../../../ops/indexing/gather.ts";
import { lengthOf, levelsOf, namedList, rangeVector } from "../../../values/index.ts";

export const incomplete = builtin(".incompleteRows(frame)", {
  help: "The rows of a data frame that have a missing value.",
  args: { frame: arg.list },
  run: ({ frame }) => oneBased(incompleteRows(frame)),
});

export const columnKind = builtin(".MFclass(x)", {
  help: "The kind of a model frame's column, as prediction checks it.",
  args: { x: arg.any },
  run: ({ x }, call) => kindOf(x, call),
});

export const response = builtin('model.response(data, type = "any")', {
  help: "The response of a model frame, named by its rows.",
  args: { data: arg.list, type: arg.choice("any", "numeric", "double") },
  run: ({ data, type }, call) => responseOf(data, type, call),
});

export const offset = builtin("model.offset(x)", {
  help: "The total offset of a model frame.",
  args: { x: arg.list },
  run: ({ x }, call) => offsetOf(x, call),
});

export const parts = builtin(".modelParts(frame, contrasts)", {
  help: "The response, model matrix, weights and so on that a model frame gives.",
  args: { frame: arg.list, contrasts: arg.any },
  run: ({ frame, contrasts }, call) => namedList(partsOf(frame, contrasts, "any", call)),
});

export const levels = builtin(".getXlevels(Terms, m)", {
  help: "The levels of each factor among a model frame's predictors.",
  args: { Terms: arg.any, m: arg.list },
  run: ({ Terms, m }, call) => predictorLevels(Terms, m, call),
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
