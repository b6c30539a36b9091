/** The `rivet` executable. */
import { openBundle } from "./bundle.ts";
import type * as Command from "./command.ts";

// Node 20 optimises so early that a short script spends more on it than it saves. Later versions lack the flag.
const flags = process.version.startsWith("v20.") ? ["--interrupt-budget=400000"] : [];
const load = openBundle(__dirname, require, flags);
(load("core/command") as typeof Command).main(process.argv.slice(2), __dirname, load);
