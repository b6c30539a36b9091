/** `rivet check`: runs a tutorial again, and says which of its outputs come back. */
import type { Host } from "../../host/host.ts";
import type { Source } from "../../values/index.ts";
import { Session } from "../session.ts";
import { type Step, stepsOf } from "./steps.ts";

const OLD_SAMPLER = 'suppressWarnings(RNGkind(sample.kind = "Rounding"))';
/** Later calls of `set.seed` keep the sampler. */
const SETS_SEED = /^[^#]*\bset\.seed\s*\(/;

interface Outcome {
  readonly step: Step;
  readonly printed: string;
  readonly isReproduced: boolean;
  readonly error: string | undefined;
  /** Whether random numbers had been drawn, by the end of this step, with no seed set. */
  readonly isUnseeded: boolean;
}

/** Runs of spaces count as one, so "1 23" and "12 3" still differ. */
function comparable(text: string): string {
  return text
    .replace(/["“”‘’`]/g, "'")
    .replace(/\s+/g, " ")
    .replace(/ (?![\w.+-])|(?<![\w.]) /g, "")
    .trim();
}

function agrees(published: string, printed: string, everything: string, error: string | undefined): boolean {
  const wanted = comparable(published);
  if (error !== undefined) return /^Error/m.test(published) && wanted.includes(comparable(error));
  // Warnings are worded differently by the console and by knitr, and are often left out.
  const withoutWarnings = comparable(published.replace(/^Warning\b.*(\n( .*|\d+: .*|In .*))*/gm, ""));
  return wanted === comparable(everything) || withoutWarnings === comparable(printed);
}

function replay(steps: readonly Step[], name: string, host: Host, preamble: string): Outcome[] {
  let [printed, everything, isSeeded] = ["", "", false];
  const terminal = {
    interactive: false,
    write(text: string) {
      printed += text;
      everything += text;
    },
    writeError(text: string) {
      everything += text;
    },
    flush() {},
    readLine: () => null,
  };
  const session = new Session({ ...host, terminal, plots: { viewer: { show() {} } } });
  session.run({ name, text: preamble });
  const outcomes = steps.map((step) => {
    [printed, everything] = ["", ""];
    const isFinished = session.run({ name, text: step.code.join("\n") });
    const error = isFinished ? undefined : session.failure?.message;
    isSeeded ||= step.code.some((line) => SETS_SEED.test(line));
    const isUnseeded = !isSeeded && session.interpreter.global.has(".Random.seed");
    const isReproduced = agrees(step.published.join("\n"), printed, everything, error);
    return {
      step,
      printed: error === undefined ? printed : `Error: ${error}`,
      isReproduced,
      error,
      isUnseeded,
    };
  });
  session.close();
  return outcomes;
}

const hasOutput = ({ published }: Step) => published.some((line) => line.trim() !== "");
const differs = ({ step, isReproduced }: Outcome) => hasOutput(step) && !isReproduced;

/** The lines of one text that the other lacks, or all of them if only their order differs. */
function linesOnlyIn(text: string, other: string, label: string): string[] {
  const known = new Set(other.split("\n").map(comparable));
  const lines = text.trimEnd().split("\n");
  const own = lines.filter((line) => !known.has(comparable(line)));
  return (own.length > 0 ? own : lines).map((line) => `    ${label} | ${line}`);
}

function describe(outcome: Outcome, name: string): string[] {
  const { step, printed, error } = outcome;
  const index = Math.max(
    step.code.findLastIndex((line) => /^[^\s#})]/.test(line)),
    0,
  );
  const title = `${name}:${step.line + index}  ${step.code[index].slice(0, 70)}`;
  if (!hasOutput(step)) return error === undefined ? [] : [`fails    ${title}`, `    ${printed}`];
  if (!differs(outcome)) return [`same     ${title}`];
  const published = step.published.join("\n");
  return [
    `DIFFERS  ${title}`,
    ...linesOnlyIn(published, printed, "published"),
    ...linesOnlyIn(printed, published, "    Rivet"),
  ];
}

function causes(outcomes: readonly Outcome[], withOldSampler: () => Outcome[]): string[] {
  const different = outcomes.filter(differs);
  if (different.some(({ isUnseeded }) => isUnseeded))
    return ["The tutorial draws random numbers with no set.seed(), so nobody can reproduce those."];
  const hasSeed = outcomes.some(({ step }) => step.code.some((line) => SETS_SEED.test(line)));
  const mended =
    different.length > 0 && hasSeed ? different.length - withOldSampler().filter(differs).length : 0;
  if (mended <= 0) return [];
  return [
    `The tutorial used the sampler of R before 3.6, which reproduces ${mended} more.`,
    'To use it, first run RNGkind(sample.kind = "Rounding").',
  ];
}

/** Writes the report, and gives the exit status. */
export function checkTutorial({ name, text }: Source, host: Host): number {
  const all = stepsOf(text);
  const steps = all.filter(({ code }) => code.length > 0);
  const count = steps.filter(hasOutput).length;
  if (count === 0) throw new RangeError(`${name} has no R code with output after ##, #> or a > prompt`);
  const folder = host.files.workingDirectory();
  const outcomes = replay(steps, name, host, "");
  const different = outcomes.filter(differs).length;
  const hidden = all.length - steps.length;
  const lines = [
    ...outcomes.flatMap((outcome) => describe(outcome, name)),
    "",
    `${count - different} of ${count} outputs reproduced.`,
    ...(hidden > 0 ? [`${hidden} more could not be checked, since the code is not shown.`] : []),
    ...causes(outcomes, () => {
      host.files.changeDirectory(folder);
      return replay(steps, name, host, OLD_SAMPLER);
    }),
  ];
  host.terminal.write(`${lines.join("\n")}\n`);
  return different > 0 ? 1 : 0;
}
