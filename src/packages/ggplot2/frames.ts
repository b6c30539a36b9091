/** The list and data-frame steps that building and drawing a plot take thousands of times. */
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { oneBased } from "../../ops/indexing/gather.ts";
import { atomicColumns, columnNames, dataFrame, heightOf, takeRows } from "../../tables/columns.ts";
import { groupMembers, sortedGroups } from "../../tables/grouping.ts";
import {
  Attributes,
  characterVector,
  doubleVector,
  inherits,
  isAtomic,
  isList,
  isVector,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Value,
} from "../../values/index.ts";

type Entry = readonly [name: string, value: Value];

function entriesOf(list: Value): Entry[] {
  if (!isList(list)) return [];
  const names = columnNames(list);
  return list.data.map((value, index) => [names[index] ?? "", value]);
}

const sizeOf = (column: Value) => (isVector(column) ? column.length : 1);
const namesIn = (entries: readonly Entry[]) => entries.map(([name]) => name);
const valuesIn = (entries: readonly Entry[]) => entries.map(([, value]) => value);

function frameOf(given: readonly Entry[], count: number, call: Invocation): Value {
  const entries = given.filter(([, column]) => column !== NULL);
  const columns = valuesIn(entries).map((column) => {
    const size = sizeOf(column);
    if (size === count) return column;
    const rows = new Int32Array(count);
    return takeRows(column, size > 1 ? rows.map((_, row) => row % size) : rows, call);
  });
  return dataFrame(columns, namesIn(entries), count);
}

function rowsOf(data: Value, rows: Int32Array, call: Invocation): Value {
  const columns = valuesIn(entriesOf(data)).map((column) => takeRows(column, rows, call));
  return dataFrame(columns, columnNames(data), rows.length);
}

function overlaid(old: Value, changes: readonly Entry[]): Entry[] {
  const entries = entriesOf(old);
  for (const change of changes) {
    const index = entries.findIndex(([name]) => name === change[0]);
    entries[index < 0 ? entries.length : index] = change;
  }
  return entries;
}

const groupsOf = (columns: readonly Value[], call: Invocation) =>
  sortedGroups(atomicColumns(columns, call).filter(isAtomic));

export const frames = [
  builtin(".frameOf(columns, count = NULL)", {
    help: "A plain data frame of recycled columns, without those that are NULL.",
    args: { columns: arg.any, count: arg.nullable(arg.count) },
    run({ columns, count }, call) {
      const entries = entriesOf(columns);
      const sizes = valuesIn(entries).map((column) => (column === NULL ? 0 : sizeOf(column)));
      return frameOf(entries, count ?? Math.max(0, ...sizes), call);
    },
  }),
  builtin(".overlay(old, new)", {
    help: "A list with some elements replaced or added by name. NULL is a value like any other.",
    args: { old: arg.any, new: arg.any },
    run({ old, new: changes }) {
      const entries = overlaid(old, entriesOf(changes));
      const names = characterVector(namesIn(entries));
      const attributes = Attributes.with(isList(old) ? old.attributes : null, "names", names);
      return listVector(valuesIn(entries), attributes);
    },
  }),
  builtin(".withoutNulls(x)", {
    help: "The elements of a list that are not NULL.",
    args: { x: arg.any },
    run({ x }) {
      const entries = entriesOf(x).filter(([, value]) => value !== NULL);
      return listVector(valuesIn(entries), namesAttribute(namesOf(x) && namesIn(entries)));
    },
  }),
  builtin(".isEmpty(data)", {
    help: "Whether a data frame, or NULL, has no rows or no columns.",
    args: { data: arg.any },
    run: ({ data }, call) => lengthOf(data) === 0 || heightOf(data, call) === 0,
  }),
  builtin(".rowRanks(columns)", {
    help: "Number the distinct rows of some columns in sorted order, with NA last.",
    args: { columns: arg.list },
    run: ({ columns }, call) => oneBased(groupsOf(columns.data, call).ids),
  }),
  builtin(".pieces(data, by)", {
    help: "Split a plain data frame by the sorted values of some of its columns.",
    args: { data: arg.any, by: arg.character },
    run({ data, by }, call) {
      const columns = new Map(entriesOf(data));
      const keys = by.data.map(
        (name) => columns.get(name ?? "") ?? call.fail(`The layer has no \`${name}\`.`),
      );
      const { ids, firsts } = groupsOf(keys, call);
      if (firsts.length === 1) return listVector([data]);
      return listVector(groupMembers(ids, firsts.length).map((rows) => rowsOf(data, rows, call)));
    },
  }),
  builtin(".scaledColumns(data, aesthetics)", {
    help: "Those of some aesthetics, in their order, that are columns and are not protected by I().",
    args: { data: arg.any, aesthetics: arg.character },
    run({ data, aesthetics }) {
      const scaled = namesIn(entriesOf(data).filter(([, column]) => !inherits(column, "AsIs")));
      return characterVector(aesthetics.data.filter((name) => name !== null && scaled.includes(name)));
    },
  }),
  builtin(".finiteRange(old, values)", {
    help: "A range, or NULL, widened to take in the finite values.",
    args: { old: arg.double, values: arg.double },
    run({ old, values }) {
      let [low = Infinity, high = -Infinity] = old.data;
      for (let index = 0, { data, length } = values; index < length; index++) {
        const value = data[index];
        if (value < low && value > -Infinity) low = value;
        if (value > high && value < Infinity) high = value;
      }
      return low <= high ? doubleVector([low, high]) : NULL;
    },
  }),
];
