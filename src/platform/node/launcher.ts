/** The `rivet` executable. */
import { openBundle } from "./bundle.ts";
import type * as Command from "./command.ts";

const load = openBundle(__dirname, require);
(load("core/command") as typeof Command).main(process.argv.slice(2), __dirname, load);
