/** What the JavaScript API has to work with in a browser. */
import { deflateSync, Gunzip, gzipSync, inflateSync, unzlibSync, zlibSync } from "fflate";
import type { Rivet, RivetOptions } from "../../frontend/embedding/api.ts";
import { EmbeddedRivet } from "../../frontend/embedding/embedded.ts";
import { type Deflater, HostError, inflatesTooFar, MOST_INFLATED_BYTES } from "../../host/files.ts";
import type { Installation } from "../../host/host.ts";
import { ByteBuffer } from "../../io/byte-buffer.ts";
import { sandbox } from "../portable/sandbox.ts";
import type * as Canvas from "./canvas.ts";
import { requestNow } from "./requests.ts";

/** `gunzipSync` would stop after the first member of the file. */
function gunzip(bytes: Uint8Array): Uint8Array {
  const whole = new ByteBuffer();
  new Gunzip((part) => {
    if (whole.length + part.length > MOST_INFLATED_BYTES) throw inflatesTooFar();
    whole.write(part);
  }).push(bytes, true);
  return whole.bytes();
}

const deflater: Deflater = {
  deflate: (bytes, format, level) =>
    ({ gzip: gzipSync, zlib: zlibSync, raw: deflateSync })[format](bytes, { level: level as 6 }),
  inflate(bytes, format) {
    try {
      return { gzip: gunzip, zlib: unzlibSync, raw: inflateSync }[format](bytes);
    } catch (error) {
      throw error instanceof Error && !(error instanceof RangeError) ? new HostError(error.message) : error;
    }
  },
};

/** A page has no way to block but to spin. */
function sleep(seconds: number): void {
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; );
}

export function embed(options: RivetOptions, installation: Installation): Rivet {
  const { network, ...others } = options.allow ?? {};
  if (Object.values(others).some(Boolean)) throw new TypeError("a browser can allow only the network");
  // Few scripts make bitmaps, so that code is fetched only when one does.
  const canvas = () => installation.module("canvas/canvas") as typeof Canvas;
  const platform = sandbox({
    installation,
    deflater,
    sleep,
    images: {
      paint: (page, scale) => canvas().paint(page, scale),
      encodeJpeg: (bitmap, quality) => canvas().encodeJpeg(bitmap, quality),
    },
    freeBytes: () => Infinity,
    withDeadline: (_milliseconds, work) => work(),
    network: network ? { get: ({ url, headers }) => requestNow(url, headers) } : undefined,
  });
  return new EmbeddedRivet(platform, options);
}
