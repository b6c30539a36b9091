import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { type Generator, STANDARD_KINDS } from "../../src/numeric/random/generators.ts";
import { SEEDRANDOM_KINDS } from "../../src/numeric/random/seedrandom-kinds.ts";

const draw = (generator: Pick<Generator, "next">, count: number) =>
  Array.from({ length: count }, () => generator.next());

test.for([...STANDARD_KINDS, ...SEEDRANDOM_KINDS])("$name carries on from a saved state", (kind) => {
  const generator = kind.seed(42);
  for (const count of [0, 5, 619, 700]) {
    draw(generator, count);
    const state = generator.save();
    expect(state).toHaveLength(kind.stateLength);
    expect(draw(kind.restore(state), 20)).toEqual(draw(generator, 20));
  }
});

test("ARC4 gives the stream of seedrandom", () => {
  expect(draw(SEEDRANDOM_KINDS[0].seed(42), 5)).toEqual(draw({ next: seedrandom("42") }, 5));
});
