/** Calls exported functions with unsuitable arguments, in the in-memory host, to find faults of Rivet's own. */
import fc from "fast-check";
import type { CreateRivet, Rivet } from "../../src/frontend/embedding/api.ts";

const VALUES = [
  "NULL",
  "NA",
  "NA_real_",
  "NA_character_",
  "numeric()",
  "character()",
  '""',
  '"a"',
  "-1",
  "0",
  "2L",
  "Inf",
  "TRUE",
  "c(2.5, NA, 1)",
  'c("b", NA)',
  "list()",
  'list(1, "a", NULL)',
  "factor(c(1, NA))",
  "matrix(0, 0, 0)",
  "diag(2)",
  "data.frame()",
  "data.frame(a = 1:2)",
  "sum",
  "quote(x)",
  "y ~ x",
  "new.env()",
  "1i",
  "as.raw(1)",
];

/** These wait or loop on purpose. */
const UNSUITABLE = /^(Sys\.sleep|repeat|while)$/;

/** What is wrong with running this code, if anything: an R error is not a fault, but an internal one or a hang is. */
export async function faultIn(session: Rivet, code: string): Promise<string | undefined> {
  const { error, stderr } = await session.run(code);
  if (error?.kind === "limit" && !error.message.includes("memory")) return `${code}: ${error.message}`;
  const internal = /internal error in Rivet: .*/.exec(stderr);
  return internal ? `${code}: ${internal[0]}` : undefined;
}

export interface CallFuzzing {
  readonly packages: readonly string[];
  readonly seed: number;
  readonly callsEach: number;
  /** Takes every function whose place in the list is a multiple of this. */
  readonly stride: number;
}

/** At most one fault for each function. */
export async function* faultsInCalls(
  createRivet: CreateRivet,
  { packages, seed, callsEach, stride }: CallFuzzing,
) {
  const argumentLists = fc.array(fc.constantFrom(...VALUES), { maxLength: 4, size: "max" });
  let count = 0;
  for (const name of packages) {
    const listing = `as.list(Filter(function(name) is.function(getExportedValue("${name}", name)), getNamespaceExports("${name}")))`;
    for (const exported of (await (await createRivet()).evaluate(listing)) as string[]) {
      if (++count % stride !== 0 || UNSUITABLE.test(exported) || exported.startsWith(".")) continue;
      const session = await createRivet({ limits: { timeMs: 3000 } });
      const calls = fc
        .sample(argumentLists, { seed: seed + count, numRuns: callsEach })
        .map((args) => `try(local(${name}::\`${exported}\`(${args.join(", ")})))`);
      // One run for all the calls is much quicker, and nearly always finds nothing.
      if ((await faultIn(session, calls.join("\n"))) === undefined) continue;
      for (const code of calls) {
        const fault = await faultIn(session, code);
        if (fault === undefined) continue;
        yield fault;
        break;
      }
    }
  }
}
