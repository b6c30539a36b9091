/** The package's entry point in Node. */
import { createRequire } from "node:module";
import type { CreateRivet } from "../../frontend/embedding/api.ts";
import type { Load } from "../portable/chunks.ts";
import { openBundle } from "./bundle.ts";
import type * as Embedding from "./embedding.ts";

let load: Load | undefined;

export const createRivet: CreateRivet = async (options = {}) => {
  load ??= openBundle(import.meta.dirname, createRequire(import.meta.url));
  return (load("api/embedding") as typeof Embedding).embed(options, import.meta.dirname, load);
};
