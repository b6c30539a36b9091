/** JavaScript data as R values. R gets copies, and never a reference to anything of JavaScript's. */
import { arg, builtin } from "../../builtin/index.ts";
import { automaticRowNames } from "../../ops/attributes.ts";
import {
  attributesOf,
  box,
  characterVector,
  doubleVector,
  integerVector,
  listVector,
  logicalVector,
  NULL,
  namesAttribute,
  rawVector,
  type Value,
} from "../../values/index.ts";
import { fromR } from "./from-r.ts";

function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value))
  );
}

function times(dates: readonly (Date | null)[]): Value {
  const attributes = attributesOf({ class: characterVector(["POSIXct", "POSIXt"]), tzone: "UTC" });
  return doubleVector(
    dates.map((date) => date && date.getTime() / 1000),
    attributes,
  );
}

function dataFrameOf(records: readonly Record<string, unknown>[]): Value {
  const names = [...new Set(records.flatMap(Object.keys))];
  const columns = names.map((name) =>
    vectorOf(records.map((record) => (Object.hasOwn(record, name) ? record[name] : null))),
  );
  const attributes = {
    names: characterVector(names),
    class: "data.frame",
    "row.names": automaticRowNames(records.length),
  };
  return listVector(columns, attributesOf(attributes));
}

/** Items of one type, with gaps for NA, make an atomic vector. Anything else makes a list. */
function vectorOf(given: readonly unknown[]): Value {
  const items = Array.from(given, (item) => item ?? null);
  if (items.every((item) => item === null || typeof item === "boolean")) return logicalVector(items);
  if (items.every((item) => item === null || typeof item === "number")) return doubleVector(items);
  if (items.every((item) => item === null || typeof item === "string")) return characterVector(items);
  if (items.every((item) => item === null || item instanceof Date)) return times(items);
  return listVector(items.map(toR));
}

function callableFromR(callback: CallableFunction): Value {
  return builtin("javascript(...)", {
    help: "Call a function of the program that Rivet runs in.",
    args: { dots: arg.dots },
    run({ dots }, call) {
      try {
        const result: unknown = callback(...dots.values.map((value) => fromR(value, call)));
        return result === undefined ? undefined : toR(result);
      } catch (thrown) {
        if (thrown instanceof Error) return call.fail(thrown.message);
        throw thrown;
      }
    },
  });
}

export function toR(value: unknown): Value {
  if (value === null || value === undefined) return NULL;
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean") return box(value);
  if (typeof value === "function") return callableFromR(value);
  if (value instanceof Date) return times([value]);
  if (value instanceof Uint8Array) return rawVector(new Uint8Array(value));
  if (value instanceof Int32Array) return integerVector(value.slice());
  if (value instanceof Float64Array) return doubleVector(value.slice());
  if (Array.isArray(value))
    return value.length > 0 && value.every(isRecord) ? dataFrameOf(value) : vectorOf(value);
  if (isRecord(value)) return listVector(Object.values(value).map(toR), namesAttribute(Object.keys(value)));
  throw new TypeError(`${Object.prototype.toString.call(value)} has no R form`);
}
