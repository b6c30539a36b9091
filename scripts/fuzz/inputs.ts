/** Feeds Rivet's parsers mutations of good input, in the in-memory host. */
import { readFileSync } from "node:fs";
import seedrandom from "seedrandom";
import type { CreateRivet } from "../../src/frontend/embedding/api.ts";
import { faultIn } from "./calls.ts";

/** How to make a good file called "input", and how to read it. */
const FORMATS = {
  source: {
    make: `writeLines(${JSON.stringify(readFileSync("test/semantics/parser-tokens.R", "utf8"))}, "input")`,
    read: 'deparse(parse("input"))',
  },
  formula: {
    make: 'cat("mpg ~ (wt + hp)^2 - 1 + I(qsec/2):am + poly(disp, 2) %in% vs", file = "input")',
    read: 'lm(readLines("input"), mtcars)',
  },
  pattern: {
    make: 'cat("^(?:[[:alpha:]]{2,3}|\\\\d+?)(x|y)*\\\\b[^a-c]\\\\1$", file = "input")',
    read: 'for (perl in c(FALSE, TRUE)) try(gsub(readLines("input"), "\\\\1", "abx1 x", perl = perl))',
  },
  table: { make: 'write.csv(head(iris), "input")', read: 'read.csv("input")' },
  rds: {
    make: 'saveRDS(list(head(iris), y ~ x, function(a = 1) a, diag(2)), "input", compress = FALSE)',
    read: 'print(readRDS("input"))',
  },
  dta: {
    make: 'foreign::write.dta(iris[c(1, 51), ], "input", version = 10)',
    read: 'print(foreign::read.dta("input"))',
  },
  dbf: { make: 'foreign::write.dbf(iris[c(1, 51), ], "input")', read: 'print(foreign::read.dbf("input"))' },
  xz: { make: 'saveRDS(head(iris), "input", compress = "xz")', read: 'readRDS("input")' },
  bzip2: { make: 'saveRDS(head(iris), "input", compress = "bzip2")', read: 'readRDS("input")' },
};

function mutated(good: Uint8Array, random: () => number): Uint8Array {
  const below = (limit: number) => Math.floor(random() * limit);
  const bytes = [...good];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const replacement = [[], [below(256)], [good[below(good.length)]], [0x7f, 0xff]][below(4)];
    bytes.splice(below(bytes.length), random() < 0.7 ? replacement.length || 1 : below(8), ...replacement);
  }
  return Uint8Array.from(bytes);
}

export async function* faultsInInputs(createRivet: CreateRivet, seed: number, mutationsEach: number) {
  const random = seedrandom(String(seed));
  const session = await createRivet({ limits: { timeMs: 3000 } });
  for (const [name, { make, read }] of Object.entries(FORMATS)) {
    await session.evaluate(`${make}; NULL`);
    const good = session.readFile("input");
    for (let mutation = 0; mutation < mutationsEach; mutation++) {
      session.writeFile("input", mutated(good, random));
      const fault = await faultIn(session, read);
      if (fault !== undefined) yield `${name} ${mutation}: ${fault}`;
    }
  }
}
