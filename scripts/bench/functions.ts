/** Sweeps the most used functions beside GNU R and lists the slowest: `npm run bench:functions -- [pattern]`. */
import { FAIR_SETTINGS, GNU_R, RIVET, runScript } from "../run-script.ts";

/** A single call that is quicker than this cannot be timed, and does not matter. */
const SHORTEST_SECONDS = 0.002;
const LISTED = Number(process.env.LISTED ?? 10);

async function sweep(command: readonly string[]): Promise<Map<string, number[]>> {
  const { stdout, stderr, status } = await runScript(command, "scripts/bench/functions.R", {
    env: FAIR_SETTINGS,
    args: process.argv.slice(2),
  });
  if (status !== 0) throw new Error(stderr);
  const rows = stdout
    .trim()
    .split(/ ?\n/)
    .map((line) => line.split(" "));
  return new Map(
    rows.map(([name, small, large]) => [name, [Number(small), Math.max(Number(large), SHORTEST_SECONDS)]]),
  );
}

const gnu = await sweep(GNU_R);
const rivet = await sweep(RIVET);
["10 elements", "a million elements"].forEach((title, size) => {
  const rows = [...gnu].map(([name, times]) => ({
    name,
    time: times[size],
    ratio: times[size] / (rivet.get(name)?.[size] ?? Number.NaN),
  }));
  const mean = Math.exp(rows.reduce((total, { ratio }) => total + Math.log(ratio), 0) / rows.length);
  console.log(
    `\nOn ${title}: geometric mean ${mean.toFixed(2)} over ${rows.length} functions, ${rows.filter(({ ratio }) => ratio < 0.5).length} below 0.5`,
  );
  for (const { name, time, ratio } of rows
    .sort((first, second) => first.ratio - second.ratio)
    .slice(0, LISTED)) {
    console.log(`${name.padEnd(16)} ${ratio.toFixed(2)} (GNU R ${(1000 * time).toPrecision(3)} ms)`);
  }
});
