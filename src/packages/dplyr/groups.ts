/** Evaluating one expression for each group of rows. A column is sliced only when the code reads it. */
import { arg, builtin, type Invocation, stateKey } from "../../builtin/index.ts";
import { maskedScope, openQuosure } from "../../tables/masks.ts";
import { sliceObservations } from "../../tables/observations.ts";
import {
  ActiveBinding,
  type Binding,
  characterVector,
  Environment,
  fieldOf,
  type IntegerVector,
  integer,
  isDataFrame,
  isList,
  type LazyBindings,
  type ListVector,
  lengthOf,
  listVector,
  NULL,
  namesOf,
  share,
  unbox,
  type Value,
} from "../../values/index.ts";

class GroupedData implements LazyBindings {
  readonly mask = Environment.create(null);
  group = 0;

  constructor(
    /** Holds `columns`, and `summaries`, which have a value for each group and hide columns of their name. */
    readonly context: Environment,
    private readonly rows: ListVector,
    private readonly call: Invocation,
  ) {
    this.mask.ensureTraits().lazyBindings = this;
  }

  get size(): number {
    return lengthOf(this.rows.data[this.group]);
  }

  private field(list: string, name: string): Value | undefined {
    return fieldOf(this.context.get(list) as ListVector, name);
  }

  names(): string[] {
    return (namesOf(this.context.get("columns") ?? NULL) ?? []).filter((name) => name !== null);
  }

  load(name: string): Binding | undefined {
    const column = this.field("columns", name);
    if (column === undefined) return undefined;
    const summary = this.field("summaries", name) as ListVector | undefined;
    const unwraps = unbox(this.context.get("isRowwise") ?? NULL) === true && !isDataFrame(column);
    let slicedGroup = -1;
    let slice = column;
    const read = () => {
      if (slicedGroup !== this.group) {
        slice = summary?.data[this.group] ?? this.slice(column);
        slice = share(unwraps && isList(slice) && slice.length === 1 ? slice.data[0] : slice);
        slicedGroup = this.group;
      }
      return unbox(slice);
    };
    return new ActiveBinding(NULL, read, () => this.call.fail(`Can't assign to column \`${name}\`.`));
  }

  private slice(column: Value): Value {
    if (this.rows.length === 1) return column;
    return sliceObservations(column, (this.rows.data[this.group] as IntegerVector).data, this.call);
  }
}

const running = stateKey(() => ({ data: null as GroupedData | null }));

export const evaluateGroups = builtin(".evalGroups(code, context, rows)", {
  help: "The value of a quosure in each group. The names of the columns it read are left in `context$used`.",
  args: { code: arg.any, context: arg.environment, rows: arg.list },
  run({ code, context, rows }, call) {
    const state = call.state(running);
    const outer = state.data;
    const data = new GroupedData(context, rows, call);
    const [bare, home] = openQuosure(code, call.environment);
    const results: Value[] = [];
    state.data = data;
    try {
      let scope = maskedScope(data.mask, home, call);
      const pristine = scope.layout.slots.size;
      for (; data.group < rows.length; data.group++) {
        // Variables that the code assigned must not be seen by the next group.
        if (scope.layout.slots.size > pristine) scope = maskedScope(data.mask, home, call);
        results.push(call.evaluate(bare, scope));
      }
    } finally {
      state.data = outer;
    }
    data.group = rows.length - 1;
    context.bind("used", characterVector([...data.mask.layout.slots.keys()]));
    return listVector(results);
  },
});

function currentData(call: Invocation): GroupedData {
  const verbs = "`mutate()`, `filter()`, and `group_by()`";
  return call.state(running).data ?? call.fail(`Must only be used inside data-masking verbs like ${verbs}.`);
}

export const groupSize = builtin("n()", {
  help: "The number of rows in the current group.",
  args: {},
  run: (_, call) => integer(currentData(call).size),
});

export const groupNumber = builtin("cur_group_id()", {
  help: "The number of the current group.",
  args: {},
  run: (_, call) => integer(currentData(call).group + 1),
});

export const currentContext = builtin(".currentContext()", {
  help: "The context of the verb that is running.",
  args: {},
  run: (_, call) => currentData(call).context,
});

export const currentMask = builtin(".currentMask()", {
  help: "The columns of the current group, as an environment.",
  args: {},
  run: (_, call) => currentData(call).mask,
});
