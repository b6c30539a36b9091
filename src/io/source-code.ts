/** Reads R code from a file, URL or connection. */
import type { Invocation } from "../runtime/invocation.ts";
import type { Source } from "../values/index.ts";
import { type Target, withConnection } from "./connections/access.ts";

export function readSource(file: Target, encoding: string, call: Invocation): Source {
  const access = { mode: "r", encoding, blame: 'file(filename, "r", encoding = encoding)' };
  return withConnection(file, access, call, (connection) => ({
    name: connection.description,
    text: connection.reader().readLines().join("\n"),
  }));
}
