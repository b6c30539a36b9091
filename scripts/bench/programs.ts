/**
 * Times whole processes beside GNU R, alternating and keeping the best run of each:
 * `npm run bench -- [--runs N] [--size X] [pattern]`. A time counts only if the output is identical.
 */
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { filesUnder } from "../build/library.ts";
import { FAIR_SETTINGS, GNU_R, RIVET, runScript } from "../run-script.ts";

const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "3" }, size: { type: "string" } },
  allowPositionals: true,
});

async function race(script: string): Promise<{ gnu: number; rivet: number }> {
  const options = { env: FAIR_SETTINGS, args: values.size ? [values.size] : [] };
  const best = { gnu: Infinity, rivet: Infinity };
  for (let run = 0; run < Number(values.runs); run++) {
    const gnu = await runScript(GNU_R, script, options);
    const rivet = await runScript(RIVET, script, options);
    if (gnu.status !== 0) return { gnu: Number.NaN, rivet: rivet.seconds };
    if (rivet.stdout !== gnu.stdout)
      throw new Error(`${script} prints something else in Rivet\n${rivet.stderr}`);
    best.gnu = Math.min(best.gnu, gnu.seconds);
    best.rivet = Math.min(best.rivet, rivet.seconds);
  }
  return best;
}

const pattern = new RegExp(positionals[0] ?? "^bench/");
const ratios = new Map<string, number[]>([["all", []]]);
console.log("| Script | GNU R (s) | Rivet (s) | Ratio |\n| --- | --: | --: | --: |");
for (const script of [...filesUnder("bench", ".R"), ...filesUnder("examples", ".R")].filter((path) =>
  pattern.test(path),
)) {
  const name = basename(script, ".R");
  const { gnu, rivet } = await race(script);
  console.log(`| ${name} | ${gnu.toFixed(3)} | ${rivet.toFixed(3)} | ${(gnu / rivet).toFixed(1)} |`);
  for (const group of Number.isNaN(gnu) ? [] : [name.split("-")[0], "all"])
    ratios.set(group, [...(ratios.get(group) ?? []), gnu / rivet]);
}

console.log("\n| Group | Geometric mean | Worst |\n| --- | --: | --: |");
for (const [group, each] of ratios) {
  const mean = each.reduce((product, ratio) => product * ratio, 1) ** (1 / each.length);
  console.log(`| ${group} | ${mean.toFixed(2)} | ${Math.min(...each).toFixed(2)} |`);
}
