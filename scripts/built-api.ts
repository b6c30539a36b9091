/** The JavaScript API of the build in `dist/`, for the tests and scripts. */
import { createRequire } from "node:module";
import type { CreateRivet } from "../src/frontend/embedding/api.ts";
import { openBundle } from "../src/platform/node/bundle.ts";
import type * as Embedding from "../src/platform/node/embedding.ts";

const folder = `${process.cwd()}/dist`;
const load = openBundle(folder, createRequire(import.meta.url));

export const createRivet: CreateRivet = async (options = {}) =>
  (load("api/embedding") as typeof Embedding).embed(options, folder, load);
