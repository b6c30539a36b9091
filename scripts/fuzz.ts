/** Looks for internal errors and hangs: `npm run fuzz -- [--seed N] [--calls N] [package...]`. */
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { createRivet } from "./built-api.ts";
import { faultsInCalls } from "./fuzz/calls.ts";
import { faultsInInputs } from "./fuzz/inputs.ts";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, calls: { type: "string", default: "150" } },
  allowPositionals: true,
});
const seed = Number(values.seed);
const packages = positionals.length > 0 ? positionals : readdirSync("stdlib");

for (const faults of [
  faultsInCalls(createRivet, { packages, seed, callsEach: Number(values.calls), stride: 1 }),
  faultsInInputs(createRivet, seed, positionals.length > 0 ? 0 : 1000),
]) {
  for await (const fault of faults) {
    console.log(fault);
    process.exitCode = 1;
  }
}
