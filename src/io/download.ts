/** Fetches the contents of a URL. */
import { HostError } from "../host/files.ts";
import type { HttpResponse } from "../host/network.ts";
import { asDoubles } from "../ops/coerce.ts";
import type { Invocation } from "../runtime/invocation.ts";
import { namesOf, unbox, type Value } from "../values/index.ts";

const BAR_WIDTH = 50;
const QUIET_SECONDS = 2;

export function isUrl(description: string): boolean {
  return /^(?:https?|ftps?):\/\//i.test(description);
}

export interface DownloadOptions {
  /** A named character vector. */
  readonly headers?: Value;
  readonly quiet?: boolean;
}

function headersOf(given: Value | undefined, call: Invocation): [string, string][] {
  const agent = unbox(call.option("HTTPUserAgent"));
  const headers: [string, string][] = [["User-Agent", typeof agent === "string" ? agent : "R (Rivet)"]];
  if (given === undefined) return headers;
  const names = namesOf(given);
  if (given.type !== "character" || names === null)
    return call.fail("'headers' must have names and must not be NA");
  return [
    ...headers,
    ...given.data.map((value, index): [string, string] => [names[index] ?? "", value ?? ""]),
  ];
}

/** Throws a `HostError` unless the server sends the whole document. A long transfer draws a bar. */
export function download(url: string, { headers, quiet }: DownloadOptions, call: Invocation): HttpResponse {
  const { host, errorOutput } = call.interpreter;
  const started = host.clock.now();
  let drawn = 0;
  const draw = (length: number) => {
    errorOutput.write("=".repeat(Math.max(0, length - drawn)));
    drawn = Math.max(drawn, length);
  };
  const onProgress = (received: number, total: number | null) => {
    call.checkpoint();
    if (quiet || host.clock.now() - started < QUIET_SECONDS) return;
    draw(Math.floor(total ? (BAR_WIDTH * received) / total : Math.min(received / 2 ** 20, BAR_WIDTH - 1)));
  };
  try {
    const timeout = asDoubles(call.option("timeout"), call)[0] || Infinity;
    const response = host.network.get({ url, headers: headersOf(headers, call), timeout, onProgress });
    if (response.status >= 300)
      throw new HostError(`HTTP status was '${response.status} ${response.statusText}'`);
    if (drawn > 0) draw(BAR_WIDTH);
    return response;
  } finally {
    if (drawn > 0) errorOutput.write("\n");
  }
}
