import { arg, builtin } from "../../../builtin/index.ts";
import { displayWidth } from "../../../text/width.ts";
import { wrapText } from "../../../text/wrap.ts";
import { characterVector, listVector } from "../../../values/index.ts";

export const strwrap = builtin(
  `strwrap(x, width = 0.9 * getOption("width"), indent = 0, exdent = 0, prefix = "", simplify = TRUE,
    initial = prefix)`,
  {
    help: "Fill paragraphs into lines.",
    args: {
      x: arg.character,
      width: arg.number,
      indent: arg.count,
      exdent: arg.count,
      prefix: arg.string,
      simplify: arg.flag,
      initial: arg.optional(arg.string),
    },
    run({ x, width, indent, exdent, prefix, simplify, initial = prefix }) {
      const wrapped = x.data.map((text, position) => {
        // GNU R gives no prefix to a string that has no paragraph.
        if (text === "") return [""];
        const lead = position === 0 ? initial : prefix;
        const margins = {
          width: width - displayWidth(prefix),
          firstWidth: width - displayWidth(lead),
          indent,
          exdent,
        };
        return wrapText(text ?? "NA", margins).map((line, index) => (index === 0 ? lead : prefix) + line);
      });
      return simplify
        ? characterVector(wrapped.flat())
        : listVector(wrapped.map((lines) => characterVector(lines)));
    },
  },
);
