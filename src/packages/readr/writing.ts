import { arg, builtin, mapElements } from "../../builtin/index.ts";

/** The fewest digits that read back as the same number. */
function shortest(number: number): string {
  const size = Math.abs(number);
  if (size === Infinity) return number > 0 ? "Inf" : "-Inf";
  const isExtreme = (size < 1e-3 && size > 0) || (size >= 1e15 && number % 1000 === 0);
  return (isExtreme ? number.toExponential() : String(number)).replace("e+", "e");
}

export const formatDoubles = builtin(".formatDoubles(x)", {
  help: "Numbers as text that reads back exactly.",
  args: { x: arg.double },
  run: ({ x }) => mapElements("character", x, (number) => (Number.isNaN(number) ? null : shortest(number))),
});
