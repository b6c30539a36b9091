// Every R script that has a `.out` file, recorded from GNU R, must print exactly that.
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { filesUnder } from "../scripts/build/library.ts";
import { RIVET, runScript } from "../scripts/run-script.ts";

const expectedPath = (script: string) => script.replace(/\.R$/, ".out");
const scriptsUnder = (folder: string) =>
  filesUnder(folder, ".R").filter((path) => existsSync(expectedPath(path)));

function printsAsGnuR(title: string, scripts: string[], env = {}) {
  describe.concurrent(title, () => {
    test.for(scripts)("%s", async (script, { expect }) => {
      const { stdout, stderr, status } = await runScript(RIVET, script, { env });
      expect(status, stderr).toBe(0);
      expect(stdout).toBe(readFileSync(expectedPath(script), "utf8"));
    });
  });
}

printsAsGnuR("as GNU R", [...scriptsUnder("test"), ...scriptsUnder("examples")]);
printsAsGnuR("always copying", scriptsUnder("test/semantics"), { RIVET_ALWAYS_COPY: "1" });
printsAsGnuR("compiling everything", scriptsUnder("test/semantics"), { RIVET_COMPILE_AFTER: "0" });
