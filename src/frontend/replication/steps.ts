/** Reading a published tutorial as pieces of code, each with the output that its author saw. */

export interface Step {
  /** The line on which the code starts. */
  readonly line: number;
  readonly code: string[];
  readonly published: string[];
}

interface Block {
  /** The line of the first of `lines`. */
  readonly line: number;
  readonly language: string;
  readonly lines: string[];
  /** Whether prose stands between this block and the one before. */
  readonly followsProse: boolean;
}

const OUTPUT = /^(?:##|#>)(?: |$)/;
const PROMPT = /^R?>(?: |$)/;

/** Fenced blocks, and indented ones that hold output or prompts. */
function blocksOf(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let followsProse = false;
  for (let index = 0; index < lines.length; index++) {
    const [, indent, fence, language] = /^( *)(```+|~~~+)\s*\{?\.?(\w*)[^`]*$/.exec(lines[index]) ?? [];
    if (fence === undefined && !/^ {4}(##|#>|> )/.test(lines[index])) {
      followsProse ||= lines[index].trim() !== "";
      continue;
    }
    const start = fence ? index + 1 : index;
    const isEnd = (line: string) => (fence ? line.trim().startsWith(fence) : !line.startsWith("    "));
    for (index = start; index < lines.length && !isEnd(lines[index]); ) index++;
    const inner = lines.slice(start, index).map((line) => line.slice(indent?.length ?? 4));
    blocks.push({ line: start + 1, language: language?.toLowerCase() ?? "", lines: inner, followsProse });
    followsProse = false;
    if (!fence) index--;
  }
  return blocks;
}

function transcriptSteps({ line, lines }: Block): Step[] {
  const steps: Step[] = [];
  for (const [index, text] of lines.entries()) {
    const step = steps.at(-1);
    if (PROMPT.test(text))
      steps.push({ line: line + index, code: [text.replace(PROMPT, "")], published: [] });
    else if (step?.published.length === 0 && /^\+( |$)/.test(text)) step.code.push(text.slice(2));
    else step?.published.push(text);
  }
  return steps;
}

function mixedSteps({ line, lines }: Block, marker: RegExp): Step[] {
  const steps: Step[] = [{ line, code: [], published: [] }];
  for (const [index, text] of lines.entries()) {
    const step = steps[steps.length - 1];
    const hasCode = step.code.some((code) => /^\s*[^#\s]/.test(code));
    if (marker.test(text) && hasCode) step.published.push(text.slice(3));
    else if (step.published.length === 0) step.code.push(text);
    else if (text.trim() !== "") steps.push({ line: line + index, code: [text], published: [] });
  }
  return steps;
}

/** Output whose code is hidden becomes a step with no code. */
export function stepsOf(text: string): Step[] {
  const lines = text.split(/\r?\n/);
  const found = blocksOf(lines);
  const blocks = found.length > 0 ? found : [{ line: 1, language: "", lines, followsProse: false }];
  const written = ({ lines }: Block) => lines.filter((line) => line.trim() !== "");
  const isOutput = (block: Block) =>
    block.language !== "r" && written(block).every((line) => OUTPUT.test(line));
  // Among code, ## is a comment if the tutorial has another way to show output.
  const marker = /^\s*#> /m.test(text) || blocks.some(isOutput) ? /^#>( |$)/ : OUTPUT;
  const steps: Step[] = [];
  for (const block of blocks) {
    const last = steps.at(-1);
    if (isOutput(block)) {
      const published = block.lines.map((line) => line.slice(3));
      if (last && !block.followsProse) last.published.push(...published);
      else steps.push({ line: block.line, code: [], published });
    } else if (block.lines.some((line) => PROMPT.test(line))) steps.push(...transcriptSteps(block));
    else if (block.language === "r" || block.language === "") steps.push(...mixedSteps(block, marker));
  }
  return steps;
}
