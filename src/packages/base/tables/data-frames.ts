/** Making data frames and asking for their shape. */
import { arg, builtin, expressionOf, forceArgument } from "../../../builtin/index.ts";
import { deparseLines } from "../../../syntax/deparse.ts";
import { buildFrame } from "../../../tables/construction.ts";
import { bindRows } from "../../../tables/row-binding.ts";
import { hasAutomaticRowNames } from "../../../tables/row-names.ts";
import {
  attributeOf,
  box,
  integer,
  integerVector,
  isCallTo,
  lengthOf,
  MISSING,
  namesOf,
  rowCountOf,
  type Value,
} from "../../../values/index.ts";

function headingFor(code: Value): string {
  if (isCallTo(code, "I") && code.args.length === 1) return headingFor(code.args[0]);
  return code.type === "symbol" ? code.name : deparseLines(code, { cutoff: 500 })[0];
}

export const makeDataFrame = builtin(
  `data.frame(..., row.names = NULL, check.rows = FALSE, check.names = TRUE, fix.empty.names = TRUE,
    stringsAsFactors = FALSE)`,
  {
    help: "Make a table whose columns are variables.",
    args: {
      dots: arg.lazyDots,
      "row.names": arg.optional(arg.any),
      "check.rows": arg.flag,
      "check.names": arg.flag,
      "fix.empty.names": arg.flag,
      stringsAsFactors: arg.flag,
    },
    run({ dots, stringsAsFactors, ...settings }, call) {
      const empty = dots.args.indexOf(MISSING);
      if (empty >= 0) call.fail("argument is missing, with no default");
      const options = {
        rowNames: settings["row.names"],
        checkRows: settings["check.rows"],
        checkNames: settings["check.names"],
        fixEmptyNames: settings["fix.empty.names"],
        stringsAsFactors,
        describe: (index: number) => headingFor(expressionOf(dots.args[index])),
      };
      return buildFrame(
        dots.args.map((argument) => box(forceArgument(argument))),
        dots.names,
        options,
        call,
      );
    },
  },
);

export const columnsToFrame = builtin(
  ".columnsToFrame(columns, row.names, inherit.row.names, check.names, fix.empty.names, stringsAsFactors)",
  {
    help: "A data frame from a list of what `data.frame` takes as arguments.",
    args: {
      columns: arg.list,
      "row.names": arg.any,
      "inherit.row.names": arg.flag,
      "check.names": arg.flag,
      "fix.empty.names": arg.flag,
      stringsAsFactors: arg.flag,
    },
    run({ columns, stringsAsFactors, ...settings }, call) {
      const options = {
        rowNames: settings["inherit.row.names"] ? undefined : settings["row.names"],
        checkRows: false,
        checkNames: settings["check.names"],
        fixEmptyNames: settings["fix.empty.names"],
        stringsAsFactors,
        describe: (index: number) => headingFor(columns.data[index]),
      };
      return buildFrame(columns.data, namesOf(columns), options, call);
    },
  },
);

export const rbindDataFrame = builtin(
  `rbind.data.frame(..., deparse.level = 1, make.row.names = TRUE, stringsAsFactors = FALSE,
    factor.exclude = TRUE)`,
  {
    help: "Stack data frames, matching their columns by name.",
    args: {
      dots: arg.dots,
      "deparse.level": arg.ignored,
      "make.row.names": arg.flag,
      stringsAsFactors: arg.flag,
      "factor.exclude": arg.unsupported,
    },
    run: ({ dots, "make.row.names": makeRowNames, stringsAsFactors }, call) =>
      bindRows(dots.values, dots.names, { makeRowNames, stringsAsFactors }, call),
  },
);

export const dimDataFrame = builtin("dim.data.frame(x)", {
  help: "The numbers of rows and columns.",
  args: { x: arg.any },
  run: ({ x }) => integerVector([rowCountOf(x), lengthOf(x)]),
});

export const rowNamesInfo = builtin(".row_names_info(x, type = 1L)", {
  help: "The stored row names (type 0) or their number (type 2), negated if they are automatic (type 1).",
  args: { x: arg.any, type: arg.count },
  run({ x, type }) {
    if (type === 0) return attributeOf(x, "row.names");
    return integer(type === 1 && hasAutomaticRowNames(x) ? -rowCountOf(x) : rowCountOf(x));
  },
});
