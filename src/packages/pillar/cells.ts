import { arg, builtin } from "../../builtin/index.ts";
import { displayWidth, justify, truncateToWidth, widest } from "../../text/width.ts";
import { generate, integer } from "../../values/index.ts";

export const extent = builtin("get_max_extent(x)", {
  help: "The display width of the widest string.",
  args: { x: arg.character },
  run: ({ x }) => integer(widest(x.data.map((text) => text ?? "NA"))),
});

export const fitCells = builtin('.fitCells(x, width, align = "left")', {
  help: "Pad strings to a width, cutting longer ones short with an ellipsis.",
  args: { x: arg.character, width: arg.count, align: arg.choice("left", "right") },
  run: ({ x, width, align }) =>
    generate("character", x.length, (index) => {
      const text = x.data[index] ?? "NA";
      return justify(
        displayWidth(text) > width ? `${truncateToWidth(text, width - 1)}…` : text,
        width,
        align,
      );
    }),
});
