import { arg, builtin, generic, type Invocation, invalidArgument } from "../../../builtin/index.ts";
import { dense, transposeInto } from "../../../numeric/linear/dense.ts";
import { coerce } from "../../../ops/coerce.ts";
import { gather, slice } from "../../../ops/indexing/gather.ts";
import { arrayAttributes, gatherNamed } from "../../../ops/indexing/subset.ts";
import { extentsOf, marginOf } from "../../../ops/matrices.ts";
import {
  type AnyVector,
  Attributes,
  allocateDoubles,
  allocateIntegers,
  attributeOf,
  box,
  dimOf,
  doubleVector,
  ENGINE_KEEPS_NA,
  generate,
  integer,
  isList,
  isObject,
  isVector,
  lengthOf,
  listVector,
  NULL,
  namesAttribute,
  namesOf,
  type Result,
  scalarAt,
  shapeAttributes,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

/** One element of `dim(x)`, with dispatch. NULL when there are no dimensions. */
function extent(x: Value, axis: number, call: Invocation): Result {
  const dim = (isObject(x) && call.dispatch("dim", [x])) || attributeOf(x, "dim");
  if (!isVector(dim)) return NULL;
  return (axis < dim.length ? scalarAt(dim, axis) : undefined) ?? gather(dim, Int32Array.of(axis));
}

export const extents = [
  builtin("nrow(x)", {
    help: "The number of rows.",
    args: { x: arg.any },
    run: ({ x }, call) => extent(x, 0, call),
  }),
  builtin("ncol(x)", {
    help: "The number of columns.",
    args: { x: arg.any },
    run: ({ x }, call) => extent(x, 1, call),
  }),
  builtin("NROW(x)", {
    help: "The number of rows, counting a vector as one column.",
    args: { x: arg.any },
    run({ x }, call) {
      const rows = extent(x, 0, call);
      return rows !== NULL ? rows : (isObject(x) && call.dispatch("length", [x])) || integer(lengthOf(x));
    },
  }),
  builtin("NCOL(x)", {
    help: "The number of columns, counting a vector as one column.",
    args: { x: arg.any },
    run({ x }, call) {
      const columns = box(extent(x, 1, call));
      return isVector(columns) && columns.at(0) !== null ? columns : integer(x === NULL ? 0 : 1);
    },
  }),
];

/** `shape`, followed by the attributes of `x` that do not describe its shape. */
function reshaped(x: Value, shape: Attributes | null): Attributes | null {
  const others = !x.attributes?.isOnlyShape && x.attributes?.without("names", "dim", "dimnames");
  return others ? Attributes.from([...(shape?.entries() ?? []), ...others.entries()], others.isS4) : shape;
}

export const drop = builtin("drop(x)", {
  help: "Remove the dimensions of an array that have only one level.",
  args: { x: arg.any },
  run({ x }) {
    const dim = dimOf(x);
    if (!dim?.includes(1)) return x;
    const dimnames = attributeOf(x, "dimnames");
    const labels = isList(dimnames) ? dimnames.toArray() : [];
    return withAttributes(
      x,
      reshaped(x, arrayAttributes([...dim], labels, attributeOf(dimnames, "names"), true)),
    );
  },
});

/** The cells of an array with its axes taken in `order`. */
function permuteCells(x: AnyVector, dim: ArrayLike<number>, order: readonly number[]): AnyVector {
  const strides = [1];
  for (let axis = 1; axis < dim.length; axis++) strides.push(strides[axis - 1] * dim[axis - 1]);
  const positions = allocateIntegers(x.length);
  let filled = Math.min(1, x.length);
  for (const axis of order) {
    const end = filled * dim[axis];
    for (let cell = filled, stride = strides[axis]; cell < end; cell++)
      positions[cell] = positions[cell - filled] + stride;
    filled = end;
  }
  return gather(x, positions);
}

export const t = generic("t(x)", "Exchange rows and columns.");

export const transpose = builtin("t.default(x)", {
  help: "Exchange the rows and columns of a matrix, or make a vector a row.",
  args: { x: arg.any },
  run({ x }, call) {
    const dim = dimOf(x);
    if (!isVector(x) || (dim?.length ?? 0) > 2) return call.fail("argument is not a matrix");
    const [rows, columns] = extentsOf(x);
    const dimnames = attributeOf(x, "dimnames");
    const rowLabels = dim ? marginOf(x, 0) : attributeOf(x, "names");
    const titles = namesOf(dimnames);
    const exchanged = listVector(
      [marginOf(x, 1), rowLabels],
      namesAttribute(titles && [titles[1] ?? "", titles[0]]),
    );
    const result =
      x.type === "double" && ENGINE_KEEPS_NA
        ? doubleVector(transposeInto(allocateDoubles(x.length), dense(rows, columns, x.data)))
        : permuteCells(x, [rows, columns], [1, 0]);
    result.attributes = reshaped(
      x,
      shapeAttributes([columns, rows], dimnames === NULL && rowLabels === NULL ? NULL : exchanged),
    );
    return result;
  },
});

function axisOrder(x: Value, rank: number, perm: Value, call: Invocation): number[] {
  if (lengthOf(perm) === 0) return Array.from({ length: rank }, (_, axis) => rank - 1 - axis);
  if (lengthOf(perm) !== rank) call.fail(`'perm' is of wrong length ${lengthOf(perm)} (!= ${rank})`);
  const named = (name: string | null, index: number) => {
    const titles = namesOf(attributeOf(x, "dimnames")) ?? call.fail("'a' does not have named dimnames");
    return titles.includes(name)
      ? titles.indexOf(name)
      : call.fail(`'perm[${index + 1}]' does not match a dimension name`);
  };
  const order =
    perm.type === "character"
      ? perm.data.map(named)
      : Array.from(coerce(perm, "integer", call).data, (axis) => axis - 1);
  if (order.some((axis) => axis < 0 || axis >= rank)) call.fail("value out of range in 'perm'");
  return new Set(order).size === rank ? order : call.fail(invalidArgument("perm"));
}

export const aperm = generic("aperm(a, perm, ...)", "Reorder the dimensions of an array.");

export const permute = builtin("aperm.default(a, perm = NULL, resize = TRUE, ...)", {
  help: "Reorder the dimensions of an array.",
  args: { a: arg.any, perm: arg.any, resize: arg.flag, dots: arg.ignored },
  run({ a, perm, resize }, call) {
    const dim = dimOf(a);
    if (!isVector(a) || dim === null) return call.fail("invalid first argument, must be an array");
    const order = axisOrder(a, dim.length, perm, call);
    const reordered = (name: string) => {
      const attribute = attributeOf(a, name);
      return [name, isVector(attribute) ? gatherNamed(attribute, Int32Array.from(order)) : NULL] as const;
    };
    const result = permuteCells(a, dim, order);
    result.attributes = resize
      ? Attributes.from([reordered("dim"), reordered("dimnames")])
      : shapeAttributes(dim);
    return result;
  },
});

export const columnsOfMatrix = builtin(".matrixColumns(x)", {
  help: "A list of a matrix's columns, without attributes.",
  args: { x: arg.vector },
  run({ x }) {
    const [rows, columns] = extentsOf(x);
    return generate("list", columns, (column) => slice(x, column * rows, rows));
  },
});
