import { arg, builtin, expressionOf, functionOf, generic } from "../../../builtin/index.ts";
import { completeTerms, frameOf, incompleteRows, restoreColumns } from "../../../models/frame.ts";
import { dropUnusedLevels, imposeLevels } from "../../../models/levels.ts";
import { variablesIn } from "../../../models/terms.ts";
import { Invocation } from "../../../runtime/invocation.ts";
import { isAbsent } from "../../../runtime/lookup.ts";
import { rowPositions, selectRows } from "../../../tables/selection.ts";
import {
  attributeOf,
  box,
  Call,
  type Dots,
  dimOf,
  fieldOf,
  inherits,
  isDataFrame,
  isList,
  isNumeric,
  isObject,
  type ListVector,
  listVector,
  NULL,
  namesAttribute,
  RPromise,
  rowCountOf,
  symbol,
  type Value,
  withAttribute,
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

export const frameOfCall = builtin(".frameOfCall(call, env, ...)", {
  help: "The model frame that a fitting function's matched call implies, with any arguments overridden.",
  args: { call: arg.any, env: arg.environment, dots: arg.dots },
  run({ call: fitting, env, dots }, call) {
    if (fitting.type !== "language") return call.fail("the model has no call from which to rebuild its data");
    const given = new Map<string, Value>();
    for (const name of FRAME_ARGUMENTS) {
      const position = fitting.names?.indexOf(name) ?? -1;
      if (position >= 0) given.set(name, fitting.args[position]);
    }
    given.set("drop.unused.levels", box(true));
    for (const [index, name] of dots.names?.entries() ?? []) given.set(name, dots.values[index]);
    const { interpreter } = call;
    const written = new Call(symbol("model.frame"), [...given.values()], [...given.keys()]);
    const args = written.args.map(
      (code) => new RPromise(code, env, interpreter.prepare(code), undefined, false),
    );
    return new Invocation(interpreter, modelFrame, args, written.names, written, env, null).run();
  },
});

function modelData(data: Value, call: Invocation): Value {
  if (isDataFrame(data) || data.type === "environment" || data === NULL) return data;
  if (isObject(data)) return call.invoke("as.data.frame", [data]);
  if (dimOf(data)) call.fail("'data' must be a data.frame, not a matrix or an array");
  return isList(data) ? data : call.fail("'data' must be a data.frame, environment, or list");
}

/** Looks in the data, and then where the formula was written. */
function evaluator(terms: Value, data: Value, call: Invocation): (code: Value) => Value {
  const home = attributeOf(terms, ".Environment");
  return (code) => {
    if (code.type !== "symbol" && code.type !== "language") return code;
    return (
      (code.type === "symbol" && isList(data) && fieldOf(data, code.name)) ||
      call.invoke("eval", [code, data, home])
    );
  };
}

/** The data's own choice, or else the session's. */
function defaultNaAction(data: Value, call: Invocation): Value {
  const own = attributeOf(data, "na.action");
  const action = own === NULL || isNumeric(own) ? call.option("na.action") : own;
  return action === NULL ? box("na.fail") : action;
}

function applyNaAction(frame: ListVector, action: Value, call: Invocation): ListVector {
  if (action === NULL) return frame;
  const handler = functionOf(action, "na.action", call);
  const is = (name: string) => handler === call.interpreter.packages.functionNamed(name);
  if (is("stats::na.pass")) return frame;
  const isNeedless = (is("stats::na.omit") || is("stats::na.exclude")) && incompleteRows(frame).length === 0;
  const reduced = isNeedless ? frame : call.invoke(handler, [frame]);
  return isList(reduced) && reduced.length === frame.length
    ? restoreColumns(reduced, frame)
    : call.fail("invalid result from na.action");
}

function assemble(
  terms: Value,
  data: Value,
  subset: Value,
  extras: Dots,
  action: Value | undefined,
  call: Invocation,
) {
  const evaluate = evaluator(terms, data, call);
  const variables = variablesIn(
    terms,
    attributeOf(terms, "predvars") === NULL ? "variables" : "predvars",
  ).map(evaluate);
  const extraColumns = listVector(
    extras.args.map((extra) => evaluate(expressionOf(extra))),
    namesAttribute(extras.names),
  );
  const whole = frameOf(terms, data, variables, extraColumns, call);
  const rows = evaluate(subset);
  const chosen = rows === NULL ? whole : selectRows(whole, rowPositions(whole, rows, call), call);
  const frame = applyNaAction(chosen, action ?? defaultNaAction(data, call), call);
  return {
    frame: withAttribute(frame, "terms", completeTerms(terms, variables, frame, call)),
    height: rowCountOf(whole),
  };
}

/** A predictor that is missing from `newdata` may be found, at another length, where the model was fitted. */
function checkHeight(newdata: Value, found: number, call: Invocation): void {
  const rows = (count: number) => `${count} row${count === 1 ? "" : "s"}`;
  if (!isDataFrame(newdata) || rowCountOf(newdata) === found) return;
  call.invoke(
    "warning",
    [`'newdata' had ${rows(rowCountOf(newdata))} but variables found have ${rows(found)}`, false],
    ["", "call."],
  );
}

/** Given alone, a model frame stands for itself, and a fitted model for the one it kept. */
function readyFrame(source: Value): Value | undefined {
  if (isDataFrame(source)) return attributeOf(source, "terms") === NULL ? undefined : source;
  return isList(source) ? fieldOf(source, "model") : undefined;
}

export const modelFrameDefault = builtin(
  "model.frame.default(formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE, xlev = NULL, ...)",
  {
    help: "Evaluate the variables of a formula, and deal with incomplete rows.",
    args: {
      formula: arg.optional(arg.any),
      data: arg.lazy,
      subset: arg.lazy,
      "na.action": arg.optional(arg.any),
      "drop.unused.levels": arg.flag,
      xlev: arg.list,
      dots: arg.lazyDots,
    },
    run(
      { formula, data: supplied, subset, "na.action": action, "drop.unused.levels": dropUnused, xlev, dots },
      call,
    ) {
      const given = isAbsent(supplied.argument) ? undefined : supplied.force();
      const source = formula ?? given ?? call.fail('argument "formula" is missing, with no default');
      const ready = formula && given ? undefined : readyFrame(source);
      if (ready) return ready;
      const data = modelData(given ?? (isDataFrame(source) ? source : NULL), call);
      const model = inherits(source, "formula")
        ? source
        : call.invoke("stats::as.formula", [source, call.environment]);
      const terms = inherits(model, "terms")
        ? model
        : call.invoke("stats::terms", [model, data], ["", "data"]);
      const { frame, height } = assemble(
        terms,
        data,
        subset.isAbsent ? NULL : subset.expression,
        dots,
        action,
        call,
      );
      if (supplied.expression === symbol("newdata")) checkHeight(data, height, call);
      if (xlev.length > 0) return imposeLevels(frame, xlev, call);
      return dropUnused ? dropUnusedLevels(frame, call) : frame;
    },
  },
);
