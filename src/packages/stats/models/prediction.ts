import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { designMatrix } from "../../../models/design.ts";
import { kindMismatch } from "../../../models/levels.ts";
import { offsetOf } from "../../../models/parts.ts";
import { dense } from "../../../numeric/linear/dense.ts";
import { multiply } from "../../../numeric/linear/multiply.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import { getField } from "../../../ops/indexing/element.ts";
import { denseOf, isMatrix, labelPair, marginOf, matrixOf } from "../../../ops/matrices.ts";
import {
  attributeOf,
  attributesOf,
  type CharacterVector,
  doubleVector,
  fieldOf,
  type ListVector,
  NULL,
  namedList,
  type Value,
} from "../../../values/index.ts";

function checkKinds(
  fitted: CharacterVector,
  frame: ListVector,
  orderMatters: boolean,
  call: Invocation,
): void {
  const problem = kindMismatch(fitted, frame, orderMatters, call);
  if (problem) call.invoke("stop", [problem, false], ["", "call."]);
}

export const checkClasses = builtin(".checkMFClasses(cl, m, ordNotOK = FALSE)", {
  help: "Check that a model frame's columns are of the kinds that a model was fitted with.",
  args: { cl: arg.character, m: arg.list, ordNotOK: arg.flag },
  run: ({ cl, m, ordNotOK }, call) => checkKinds(cl, m, ordNotOK, call),
});

/** The model matrix and offset that a fit's formula and call give on other data. */
function pointsIn(
  fit: ListVector,
  newdata: Value,
  action: Value,
  call: Invocation,
): { design: Value; offset: Value } {
  const field = (name: string) => fieldOf(fit, name) ?? NULL;
  const terms = call.invoke("stats::delete.response", [field("terms")]);
  const args = [terms, newdata, action, field("xlevels")];
  const frame = call.invoke("stats::.frameOfNewData", args) as ListVector;
  const kinds = attributeOf(terms, "dataClasses");
  if (kinds.type === "character") checkKinds(kinds, frame, false, call);
  let offset = offsetOf(frame, call);
  const written = getField(field("call"), "offset", call);
  if (written !== NULL) {
    const argument = call.invoke("eval", [written, newdata, attributeOf(terms, ".Environment")]);
    offset = offset === NULL ? argument : call.invoke("+", [offset, argument]);
  }
  return { design: designMatrix(terms, frame, field("contrasts"), call), offset };
}

/** Aliased columns have no coefficient, and count for nothing. */
function linearPredictor(design: Value, coefficients: Value, offset: Value, call: Invocation): Value {
  const [points, { rows, columns, values }] = [denseOf(design, call), denseOf(coefficients, call)];
  if (points.columns !== rows) call.fail("non-conformable arguments");
  const predictor = multiply(
    points,
    dense(
      rows,
      columns,
      values.map((value) => value || 0),
    ),
  );
  const shifts = asDoubles(offset, call);
  for (let cell = 0; shifts.length > 0 && cell < predictor.values.length; cell++)
    predictor.values[cell] += shifts[cell % shifts.length];
  if (isMatrix(coefficients))
    return matrixOf(predictor, labelPair(marginOf(design, 0), marginOf(coefficients, 1)));
  return doubleVector(predictor.values, attributesOf({ names: marginOf(design, 0) }));
}

export const predictionPoints = builtin(".predictionPoints(fit, newdata, na.action)", {
  help: "The model matrix and linear predictor at new data, or at the data of the fit when that is NULL.",
  args: { fit: arg.list, newdata: arg.any, "na.action": arg.any },
  run({ fit, newdata, "na.action": action }, call) {
    const { design, offset } =
      newdata === NULL
        ? { design: call.invoke("stats::model.matrix", [fit]), offset: fieldOf(fit, "offset") ?? NULL }
        : pointsIn(fit, newdata, action, call);
    return namedList({
      design,
      predictor: linearPredictor(design, fieldOf(fit, "coefficients") ?? NULL, offset, call),
    });
  },
});
