// A quick, seeded slice of `npm run fuzz`.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { createRivet } from "../../scripts/built-api.ts";
import { faultIn, faultsInCalls } from "../../scripts/fuzz/calls.ts";
import { faultsInInputs } from "../../scripts/fuzz/inputs.ts";

async function all(faults: AsyncIterable<string>) {
  const found = [];
  for await (const fault of faults) found.push(fault);
  return found;
}

test("a hang counts as a fault, and an R error does not", async () => {
  const session = await createRivet({ limits: { timeMs: 50 } });
  expect(await faultIn(session, "repeat {}")).toContain("time limit");
  expect(await faultIn(session, "stop()")).toBeUndefined();
});

test("unsuitable arguments give R errors", async () => {
  const fuzzing = { packages: readdirSync("stdlib"), seed: 1, callsEach: 12, stride: 15 };
  expect(await all(faultsInCalls(createRivet, fuzzing))).toEqual([]);
});

test("damaged input gives R errors", async () => {
  expect(await all(faultsInInputs(createRivet, 1, 40))).toEqual([]);
});
