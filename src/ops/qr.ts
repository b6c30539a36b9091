/** A QR decomposition as R holds it. */
import type { QR } from "../numeric/linear/qr.ts";
import {
  Attributes,
  attributeOf,
  doubleVector,
  integer,
  integerVector,
  isVector,
  listVector,
  type Value,
} from "../values/index.ts";
import { gather } from "./indexing/gather.ts";
import { marginOf } from "./matrices.ts";

/** The fields of a "qr" object. The factors keep the attributes of `original`, with column names pivoted. */
export function qrFields({ factors, heads, order, rank }: QR, original: Value) {
  const labels = marginOf(original, 1);
  let { attributes } = original;
  if (isVector(labels) && order.some((column, position) => column !== position)) {
    const pivoted = [marginOf(original, 0), gather(labels, order)];
    attributes = Attributes.with(
      attributes,
      "dimnames",
      listVector(pivoted, attributeOf(original, "dimnames").attributes),
    );
  }
  const pivot = integerVector(order.map((column) => column + 1));
  return {
    qr: doubleVector(factors.values, attributes),
    rank: integer(rank),
    qraux: doubleVector(heads),
    pivot,
  };
}
