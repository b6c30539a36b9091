/** Between the names of colours and their channels. */
import { arg, builtin } from "../../builtin/index.ts";
import { channelsOf, colourNames, nameOf } from "../../drawing/colour.ts";
import { COLOURS, colours, coloursOf, numbers, recycled } from "../../graphics/aesthetics.ts";
import { characterVector, generate, integerVector } from "../../values/index.ts";

export const colourBuiltins = [
  builtin(".colourNames()", {
    help: "Every built-in colour name.",
    args: {},
    run: () => characterVector(colourNames()),
  }),
  builtin(".colourChannels(col)", {
    help: "Red, green, blue and alpha of each colour in turn.",
    args: { col: arg.any },
    run: ({ col }, call) => integerVector(coloursOf(col, call).flatMap(channelsOf)),
  }),
  builtin(".colourName(col)", {
    help: "The usual name of each colour.",
    args: { col: colours },
    run: ({ col }) => characterVector(col.map(nameOf)),
  }),
  builtin(".hexColours(red, green, blue, alpha = NULL)", {
    help: "Write channels between 0 and 1 as #RRGGBB or #RRGGBBAA.",
    args: { red: numbers, green: numbers, blue: numbers, alpha: arg.nullable(numbers) },
    run({ red, green, blue, alpha }, call) {
      const channels = alpha ? [red, green, blue, alpha] : [red, green, blue];
      const lengths = channels.map(({ length }) => length);
      const digits = (level: number, channel: number) => {
        const what = channel === 3 ? "alpha level" : "color intensity";
        if (!(level >= 0 && level <= 1))
          call.fail(`${what} ${Number.isNaN(level) ? "NA" : level}, not in [0,1]`);
        return Math.floor(255 * level + 0.5)
          .toString(16)
          .padStart(2, "0")
          .toUpperCase();
      };
      const hex = (index: number) =>
        channels.map((levels, channel) => digits(recycled(levels, index), channel));
      return generate(
        "character",
        lengths.includes(0) ? 0 : Math.max(...lengths),
        (index) => `#${hex(index).join("")}`,
      );
    },
  }),
  builtin(".swapPalette(value = NULL)", {
    help: "The palette, which is then replaced if a new one is given.",
    args: { value: arg.nullable(colours) },
    run({ value }, call) {
      const state = call.state(COLOURS);
      const previous = state.palette.map(nameOf);
      if (value) state.palette = value;
      return characterVector(previous);
    },
  }),
];
