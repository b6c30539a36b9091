import type { Invocation } from "../runtime/invocation.ts";

/** The tidyverse's recycling rule: only a length of one stretches. `label` names an argument by its position. */
export function commonSize(
  sizes: readonly number[],
  label: (position: number) => string,
  call: Invocation,
): number {
  const first = sizes.findIndex((size) => size !== 1);
  if (first < 0) return Math.min(sizes.length, 1);
  const other = sizes.findIndex((size) => size !== 1 && size !== sizes[first]);
  if (other < 0) return sizes[first];
  const described = (position: number) => `\`${label(position)}\` (size ${sizes[position]})`;
  return call.fail(`Can't recycle ${described(first)} to match ${described(other)}.`);
}
