/** `print` and its default method. */
import { arg, builtin, type DotValues, generic } from "../../../builtin/index.ts";
import { Printer } from "../../../printing/printer.ts";
import { currentSettings } from "../../../printing/settings.ts";
import type { Value } from "../../../values/index.ts";
import { digitsReader, joinArguments } from "./arguments.ts";

export const print = generic("print(x, ...)", "Show a value.");

/** What the print methods of classed parts receive: all that was given, but the value itself. */
function forwardedArguments({ x: _, dots, ...named }: { x: Value; dots: DotValues }): DotValues {
  return joinArguments(dots, named);
}

export const printDefault = builtin(
  "print.default(x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, " +
    "max = NULL, width = NULL, useSource = TRUE, ...)",
  {
    help: "Show a value by its type and shape, with its attributes.",
    args: {
      x: arg.any,
      digits: digitsReader,
      quote: arg.optional(arg.flag),
      "na.print": arg.nullable(arg.string),
      "print.gap": arg.nullable(arg.count),
      right: arg.optional(arg.flag),
      max: arg.nullable(arg.number),
      width: arg.nullable(arg.count),
      useSource: arg.optional(arg.flag),
      dots: arg.dots,
    },
    visibility: "invisible",
    run(given, call) {
      const { x } = given;
      if (x.attributes?.isS4 && call.args.length === 1) {
        call.invoke("show", [x]);
        return x;
      }
      const usual = currentSettings(call);
      const settings = {
        ...usual,
        digits: given.digits ?? usual.digits,
        quote: given.quote ?? usual.quote,
        missing: given["na.print"] ?? usual.missing,
        gap: given["print.gap"] ?? usual.gap,
        right: given.right ?? usual.right,
        max: Math.max(0, Math.trunc(given.max ?? usual.max)),
        width: given.width ?? usual.width,
        useSource: given.useSource ?? usual.useSource,
      };
      new Printer(call, settings, call.args.length > 1 ? forwardedArguments(given) : undefined).print(x);
      return x;
    },
  },
);
