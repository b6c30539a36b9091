/** Formatting and printing data frames. */
import { arg, builtin, characterOf, type DotValues } from "../../../builtin/index.ts";
import { currentSettings } from "../../../printing/settings.ts";
import { countOf, omissionNote } from "../../../printing/vector-layout.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import {
  attributesOf,
  characterVector,
  dimnamesOf,
  dimOf,
  isDataFrame,
  isList,
  type ListVector,
  listVector,
  namesOf,
  rowCountOf,
  shapeAttributes,
  type Value,
} from "../../../values/index.ts";
import { digitsReader, invokeOn, joinArguments } from "./arguments.ts";

interface TextColumn {
  name: string | null;
  texts: (string | null)[];
}

/** A formatted matrix or data frame spreads over several columns. */
function spread(name: string | null, formatted: Value, rows: number, call: Invocation): TextColumn[] {
  const texts = isDataFrame(formatted)
    ? formatted.data.flatMap((column) => characterOf(column, call).data)
    : characterOf(formatted, call).data;
  const extents = isDataFrame(formatted) ? [formatted.length] : [...(dimOf(formatted)?.subarray(1) ?? [])];
  const count = extents.reduce((product, extent) => product * extent, 1);
  const labels = isDataFrame(formatted)
    ? namesOf(formatted)
    : extents.length === 1
      ? dimnamesOf(formatted, 1)
      : null;
  if (texts.length !== rows * count)
    call.warn("corrupt data frame: columns will be truncated or padded with NAs");
  return Array.from({ length: count }, (_, column) => ({
    name: count > 1 ? `${name}.${labels?.[column] || column + 1}` : (labels?.[0] ?? name),
    texts: Array.from({ length: rows }, (_, row) => texts[column * rows + row] ?? null),
  }));
}

function formatColumns(frame: ListVector, formatting: DotValues, call: Invocation): TextColumn[] {
  const names = namesOf(frame);
  const rows = rowCountOf(frame);
  return frame.data.flatMap((column, index) =>
    spread(names ? names[index] : "", invokeOn("format", column, formatting, call), rows, call),
  );
}

export const formatDataFrame = builtin('format.data.frame(x, ..., justify = "none", cut.names = TRUE)', {
  help: "Format each column of a data frame.",
  args: { x: arg.list, dots: arg.dots, justify: arg.any, "cut.names": arg.ignored },
  run({ x, dots, justify }, call) {
    const columns = formatColumns(x, joinArguments(dots, { justify }), call);
    const asIs = attributesOf({ class: "AsIs" });
    return listVector(
      columns.map(({ texts }) => characterVector(texts, asIs)),
      attributesOf({
        names: characterVector(columns.map(({ name }) => name)),
        class: "data.frame",
        "row.names": call.invoke("row.names", [x]),
      }),
    );
  },
});

function rowLabels(frame: Value, choice: Value, call: Invocation): Value {
  const rows = rowCountOf(frame);
  if (choice.type !== "logical") return characterVector(characterOf(choice, call).data.slice(0, rows));
  return choice.at(0) ? call.invoke("row.names", [frame]) : characterVector(new Array(rows).fill(""));
}

export const printDataFrame = builtin(
  "print.data.frame(x, ..., digits = NULL, quote = FALSE, right = TRUE, row.names = TRUE, max = NULL)",
  {
    help: "Show a data frame as a table.",
    args: {
      x: arg.list,
      dots: arg.dots,
      digits: digitsReader,
      quote: arg.flag,
      right: arg.flag,
      "row.names": arg.any,
      max: arg.nullable(arg.number),
    },
    visibility: "invisible",
    run({ x, dots, digits, quote, right, "row.names": rowNames, max }, call) {
      const rows = rowCountOf(x);
      if (x.length === 0) call.write(`data frame with 0 columns and ${countOf(rows, "row")}\n`);
      else if (rows === 0) {
        call.invoke("print.default", [call.invoke("names", [x]), false], ["", "quote"]);
        call.write("<0 rows> (or 0-length row.names)\n");
      } else {
        const shown = Math.min(rows, Math.floor((max ?? currentSettings(call).max) / x.length));
        const head = shown < rows ? call.invoke("head", [x, shown]) : x;
        if (!isList(head)) return call.fail("invalid data frame");
        const formatting = joinArguments(
          { values: [], names: null },
          { digits, "na.encode": false, justify: "none" },
        );
        const columns = formatColumns(head, formatting, call);
        const labels = [rowLabels(head, rowNames, call), characterVector(columns.map(({ name }) => name))];
        const table = characterVector(
          columns.flatMap(({ texts }) => texts),
          shapeAttributes([shown, columns.length], listVector(labels)),
        );
        invokeOn("print.default", table, joinArguments(dots, { quote, right, max: Infinity }), call);
        if (shown < rows) call.write(`${omissionNote(`${rows - shown} rows`)}\n`);
      }
      return x;
    },
  },
);
