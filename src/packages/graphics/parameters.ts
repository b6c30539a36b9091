/** Reading and setting graphical parameters. */
import { arg, builtin, type DotValues, type Invocation, reader } from "../../builtin/index.ts";
import {
  isInline,
  isParameter,
  NOT_STARTED,
  READ_ONLY_PARAMETERS,
  takePen,
  withInline,
} from "../../graphics/inline-parameters.ts";
import { endsOf, Pen, pen } from "../../graphics/pen.ts";
import {
  box,
  characterVector,
  doubleVector,
  isList,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Value,
} from "../../values/index.ts";

function entriesOf(list: Value): DotValues {
  return {
    values: isList(list) ? [...list.data] : [],
    names: namesOf(list)?.map((name) => name ?? "") ?? null,
  };
}

const entries = reader((value) => entriesOf(box(value)));

export const states = [
  builtin(".plotting()", {
    help: "The graphics package's state on the current device.",
    args: {},
    run: (_, call) => Pen.current(call).list,
  }),
  builtin(".keep(state)", {
    help: "Replace the graphics package's state on the current device.",
    args: { state: pen },
    run({ state }) {
      state.keep();
    },
  }),
  builtin(".inlineParameters()", {
    help: "The names of the parameters that a drawing function takes.",
    args: {},
    run(_, call) {
      const state = Pen.current(call);
      return characterVector((namesOf(state.list) ?? []).filter((name) => isInline(name ?? "", state)));
    },
  }),
  builtin(".withInline(state, given)", {
    help: "The state with the parameters given to one call.",
    args: { state: pen, given: entries },
    run: ({ state, given }) => withInline(state, given).list,
  }),
  builtin('.pen(given = NULL, within = "plot")', {
    help: "Ready the device for one drawing function, and give the state with that call's parameters.",
    args: { given: entries, within: arg.choice("plot", "figure", "page") },
    run({ given, within }, call) {
      // `stop` blames the drawing function instead of this one.
      if (!Pen.current(call).flag("started")) call.invoke("stop", [NOT_STARTED]);
      return takePen(given, within, call).list;
    },
  }),
];

function parameterValue(name: string, state: Pen): Value {
  if (name === "cxy") {
    const sizes = ([0, 1] as const).map((axis) => {
      const [from, to] = endsOf(state.numbers("usr"), axis);
      return (Math.abs(to - from) * state.numbers("cin")[axis]) / state.numbers("pin")[axis];
    });
    return doubleVector(sizes);
  }
  if (name !== "page") return isParameter(name, state) ? state.value(name) : NULL;
  if (state.flag("new")) return box(!state.flag("started"));
  return box(state.number("figure") >= pen.read(state.value("grid"), "grid", state.call).number("count"));
}

/** `par()` takes names, settings, or one list of them. Nothing stands for every name. */
function requestsIn(dots: DotValues, isWritableOnly: boolean, state: Pen): DotValues {
  const { values, names } = dots;
  const asking = (keys: readonly (string | null)[]) => ({
    values: keys.map((key) => characterVector([key])),
    names: null,
  });
  if (values.length === 0) {
    const isWanted = (key: string) =>
      isParameter(key, state) && !(isWritableOnly && READ_ONLY_PARAMETERS.has(key));
    return asking((namesOf(state.list) ?? []).filter((key) => isWanted(key ?? "")));
  }
  if (names?.some(Boolean)) return dots;
  if (values.every((value) => value.type === "character")) return asking(values.flatMap(({ data }) => data));
  return values.length === 1 && (values[0] === NULL || isList(values[0])) ? entriesOf(values[0]) : dots;
}

function withParameter(state: Pen, name: string, value: Value, call: Invocation): Pen {
  if (READ_ONLY_PARAMETERS.has(name)) call.warn(`graphical parameter "${name}" cannot be set`);
  else if (!isParameter(name, state)) call.warn(`"${name}" is not a graphical parameter`);
  else return pen.read(call.invoke("graphics:::.setParameter", [state.list, name, value]), name, call);
  return state;
}

export const par = builtin("par(..., no.readonly = FALSE)", {
  help: "Read or set graphical parameters.",
  args: { dots: arg.dots, "no.readonly": arg.flag },
  visibility: "as evaluated",
  run(args, call) {
    let state = Pen.current(call);
    const { values, names } = requestsIn(args.dots, args["no.readonly"], state);
    const keys = values.map(
      (value, index) => names?.[index] || (value.type === "character" && value.data[0]) || "",
    );
    const previous = keys.map((key) => parameterValue(key, state));
    const isQuery = !names?.some(Boolean);
    for (const [index, value] of values.entries()) {
      if (names?.[index]) state = withParameter(state, keys[index], value, call);
    }
    state.keep();
    call.interpreter.visible = isQuery;
    return isQuery && previous.length === 1 ? previous[0] : listVector(previous, namesAttribute(keys));
  },
});
