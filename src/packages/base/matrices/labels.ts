/** The labels of rows and columns. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { setAttribute } from "../../../ops/attributes.ts";
import { outOfBounds } from "../../../ops/indexing/subscripts.ts";
import {
  allocateArray,
  attributeOf,
  isDataFrame,
  isList,
  isObject,
  lengthOf,
  listVector,
  NULL,
  type Value,
} from "../../../values/index.ts";

function dispatchedAttribute(x: Value, name: "dim" | "dimnames", call: Invocation): Value {
  return isObject(x) ? call.invoke(name, [x]) : attributeOf(x, name);
}

function getter(axis: 0 | 1, noun: "row" | "col") {
  return builtin(`${noun}names(x, do.NULL = TRUE, prefix = "${noun}")`, {
    help: `The names of the ${axis === 0 ? "rows" : "columns"}.`,
    args: { x: arg.any, "do.NULL": arg.flag, prefix: arg.any },
    run({ x, "do.NULL": allowsNull, prefix }, call) {
      if (axis === 1 && allowsNull && isDataFrame(x)) return call.invoke("names", [x]);
      const dimnames = dispatchedAttribute(x, "dimnames", call);
      const labels = isList(dimnames) ? (dimnames.data[axis] ?? outOfBounds(call)) : NULL;
      if (allowsNull || labels !== NULL) return labels;
      const numbers = call.invoke("seq_len", [call.invoke(`N${noun.toUpperCase()}`, [x])]);
      return call.invoke("paste0", [prefix, numbers, true], ["", "", "recycle0"]);
    },
  });
}

function setter(axis: 0 | 1, noun: "row" | "col") {
  const lack = axis === 0 ? "no" : "less than two";
  return builtin(`${noun}names<-(x, value)`, {
    help: `Name the ${axis === 0 ? "rows" : "columns"}.`,
    args: { x: arg.any, value: arg.any },
    run({ x, value }, call) {
      if (isDataFrame(x))
        return call.invoke(axis === 0 ? "row.names<-" : "names<-", [x, value], ["", "value"]);
      const previous = dispatchedAttribute(x, "dimnames", call);
      if (previous === NULL && value === NULL) return x;
      const labels = isList(previous)
        ? previous.toArray()
        : allocateArray<Value>(lengthOf(dispatchedAttribute(x, "dim", call)), NULL);
      if (labels.length <= axis)
        call.fail(`attempt to set '${noun}names' on an object with ${lack} dimensions`);
      labels[axis] = value;
      const dimnames = listVector(labels, previous.attributes);
      return isObject(x)
        ? call.invoke("dimnames<-", [x, dimnames], ["", "value"])
        : setAttribute(x, "dimnames", dimnames, call, call.owns(x));
    },
  });
}

export const marginLabels = [getter(0, "row"), getter(1, "col"), setter(0, "row"), setter(1, "col")];
