import fc from "fast-check";
import { expect, test } from "vitest";
import { compress, decompress } from "../../src/io/compression/compression.ts";
import { splitFields } from "../../src/io/delimited/fields.ts";
import { writeRows } from "../../src/io/delimited/table-writer.ts";
import { nodeDeflater } from "../../src/platform/node/files.ts";
import { numberToString } from "../../src/text/number-format.ts";
import { type AtomicVector, characterVector, doubleVector } from "../../src/values/index.ts";
import { runCode } from "./run-code.ts";

const pieces = fc.array(fc.tuple(fc.uint8Array({ maxLength: 20 }), fc.nat(300)), { maxLength: 8 });
const repetitiveBytes = pieces.map((runs) =>
  Uint8Array.from(
    runs.flatMap(([piece, count]) =>
      Array(count)
        .fill([...piece])
        .flat(),
    ),
  ),
);

test.each(["gzip", "bzip2", "xz"] as const)("%s gives back the bytes, and refuses them cut off", (format) => {
  const property = fc.property(repetitiveBytes, fc.nat(), (bytes, cut) => {
    const packed = compress(bytes, nodeDeflater, format);
    expect(Buffer.from(decompress(packed, nodeDeflater)).equals(bytes)).toBe(true);
    const start = packed.subarray(0, 1 + (cut % (packed.length - 1)));
    expect(() => decompress(start, nodeDeflater, format)).toThrow(/damaged or cut off/);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

/** The vector as one line of a CSV file. */
function written(vector: AtomicVector): string {
  const style = {
    separator: ",",
    lineEnding: "\n",
    missing: "NA",
    decimal: ".",
    escapedQuote: '""',
    scipen: 0,
  };
  const columns = Array.from({ length: vector.length }, (_, offset) => ({ vector, offset, isQuoted: true }));
  const pieces: string[] = [];
  writeRows(columns, 1, style, { write: (text) => pieces.push(text) });
  return pieces.join("");
}

test("numbers are written as they are formatted elsewhere", () => {
  const scaled = fc
    .tuple(fc.oneof(fc.integer(), fc.maxSafeInteger()), fc.nat(20))
    .map(([whole, power]) => whole / 10 ** power);
  const property = fc.property(fc.oneof(scaled, fc.double({ noNaN: true })), (value) => {
    expect(written(doubleVector([value]))).toBe(`${numberToString(value)}\n`);
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});

test("quoted cells split back into the same strings", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a,"\\ é\n#\t'), maxLength: 5 });
  const property = fc.property(fc.array(fc.array(cell, { minLength: 2 })), (rows) => {
    const text = rows.map((row) => written(characterVector(row.slice()))).join("");
    const fields = splitFields(text, 0, { separator: ",", quotes: '"', comment: "#", stripsWhite: true });
    expect(rows.map((_, line) => fields.line(line))).toEqual(rows);
    expect([fields.lineCount, fields.strayQuote, fields.unclosedQuote]).toEqual([rows.length, -1, -1]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("random values survive serialize and dput, and no cut-off stream is read", async () => {
  const { stdout, stderr } = await runCode(`
    set.seed(1)
    random <- function(depth) {
      n <- sample(0:4, 1)
      pool <- list(c(rnorm(3) * 10^sample(-20:20, 3), NA, NaN, Inf), c(1:3, NA), c("é", "a b\\n", "", NA), c(TRUE, NA))
      value <- if (depth > 0 && n < 3) lapply(seq_len(n), function(i) random(depth - 1))
               else sample(sample(pool, 1)[[1]], n, TRUE)
      if (runif(1) < 0.4) names(value) <- sample(c("a", "b c", ""), n, TRUE)
      value
    }
    survives <- function(value) {
      bytes <- serialize(value, NULL, ascii = runif(1) < 0.5, xdr = runif(1) < 0.5, version = sample(2:3, 1))
      cut <- try(unserialize(head(bytes, -sample(length(bytes), 1))), silent = TRUE)
      identical(unserialize(bytes), value) && inherits(cut, "try-error") &&
        identical(eval(parse(text = deparse(value, control = "all"))), value)
    }
    cat(sum(replicate(300, survives(random(3)))))`);
  expect(stdout, stderr).toBe("300");
});

test("zip adds to an archive, and unzip reads it", async () => {
  const { stdout, stderr } = await runCode(`
    dir.create("d")
    for (path in c("d/é.txt", "b.txt")) writeLines(path, path)
    zip("own", "d")
    zip("own", "b.txt")
    cat(unzip("own.zip", list = TRUE)$Name, readLines(unz("own.zip", "d/é.txt")))`);
  expect(stdout, stderr).toBe("d/ d/é.txt b.txt d/é.txt");
});
