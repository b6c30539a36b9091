/** Choosing a type for text. */
import { arg, builtin, generic } from "../../../builtin/index.ts";
import { Column, guessVector, numeralsArgument } from "../../../io/delimited/conversion.ts";
import { Fields } from "../../../io/delimited/fields.ts";
import { characterArgument, missingArgument } from "../../../io/delimited/input.ts";
import { asFactor } from "../../../tables/factors.ts";
import { withAttributes } from "../../../values/index.ts";

export const typeConvert = generic(
  "type.convert(x, ...)",
  "Convert text to the narrowest type that holds it.",
);

export const typeConvertDefault = builtin(
  'type.convert.default(x, na.strings = "NA", as.is, dec = ".", numerals = c("allow.loss", "warn.loss", "no.loss"), tryLogical = TRUE, ...)',
  {
    help: "Convert text to the narrowest type that holds it.",
    args: {
      x: arg.character,
      "na.strings": missingArgument,
      "as.is": arg.optional(arg.flag),
      dec: characterArgument,
      numerals: numeralsArgument,
      tryLogical: arg.flag,
      dots: arg.ignored,
    },
    run({ x, "na.strings": codes, "as.is": keepsText, dec, numerals, tryLogical }, call) {
      if (keepsText === undefined) call.warn("'as.is' should be specified by the caller; using TRUE");
      const missing = codes.length > 0 ? codes : ["\0"];
      const fields = Fields.of(x.data.map((text) => text ?? missing[0]));
      const column = new Column(fields, Int32Array.from(x.data.keys()), { decimal: dec, missing });
      const vector = guessVector(column, { numerals, tryLogical }, call);
      if (vector.type === "character" && keepsText === false) return asFactor(vector, call);
      return withAttributes(vector, x.attributes?.only("dim", "dimnames") ?? null);
    },
  },
);
