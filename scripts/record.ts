/** Records what GNU R prints for each script, in a `.out` file beside it: `npm run record -- FILE.R...` */
import { writeFileSync } from "node:fs";
import { GNU_R, runScript } from "./run-script.ts";

for (const script of process.argv.slice(2)) {
  const { status, stdout, stderr } = await runScript(GNU_R, script);
  if (status !== 0) throw new Error(`${script} fails in GNU R:\n${stderr}`);
  writeFileSync(script.replace(/\.R$/, ".out"), stdout);
}
