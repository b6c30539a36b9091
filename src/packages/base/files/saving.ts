/** R's own file formats: `.rds`, `.RData` and serialised bytes. */
import { arg, builtin, expressionOf, type Invocation, reader } from "../../../builtin/index.ts";
import {
  type Compression,
  compress,
  compressionOf,
  DEFAULT_LEVEL,
  decompress,
} from "../../../io/compression/compression.ts";
import {
  fileConnection,
  readBytes,
  type Target,
  targetArgument,
  withConnection,
  writeBytes,
} from "../../../io/connections/access.ts";
import { ByteConnection } from "../../../io/connections/byte-connection.ts";
import { connectionArgument, connectionOf } from "../../../io/connections/registry.ts";
import { compressedStore, fileStore } from "../../../io/connections/stores.ts";
import { isUrl } from "../../../io/download.ts";
import { encodeText } from "../../../io/encodings.ts";
import {
  type Format,
  serialize as serializeValue,
  serializeWorkspace,
} from "../../../io/serialization/serialize.ts";
import {
  isWorkspace,
  unserialize as unserializeValue,
  unserializeWorkspace,
} from "../../../io/serialization/unserialize.ts";
import {
  box,
  characterVector,
  listVector,
  NULL,
  namesAttribute,
  type RFunction,
  rawVector,
  unbox,
  type Value,
  valueOfBinding,
} from "../../../values/index.ts";

const formatArguments = { ascii: arg.logical, version: arg.nullable(arg.wholeNumber) };
const refhook = arg.nullable(arg.function);

interface FormatArguments {
  readonly ascii: { at(index: number): boolean | null };
  readonly version: number | undefined;
  readonly refhook?: RFunction;
  readonly xdr?: boolean;
}

function formatOf({ ascii, version = 3, refhook, xdr = true }: FormatArguments, call: Invocation): Format {
  if (version !== 2 && version !== 3) return call.fail(`version ${version} not supported`);
  const encoding = ascii.at(0) !== false ? "ascii" : xdr ? "xdr" : "binary";
  return { encoding, version, isHexadecimal: ascii.at(0) === null, referenceHook: refhook };
}

const compression = reader((result, name, call): Compression => {
  const choice = unbox(result);
  if (typeof choice === "boolean") return choice ? "gzip" : "none";
  return choice === "gzip" || choice === "bzip2" || choice === "xz"
    ? choice
    : call.fail(`invalid '${name}' argument`);
});

/** A file name is taken as `gzfile` takes it. */
function binaryTarget(file: Target, format: Compression, call: Invocation, level?: number): Target {
  if (typeof file !== "string") return file;
  if (file === "") call.fail("'file' must be non-empty string");
  const { host } = call.interpreter;
  if (isUrl(file)) return fileConnection(file, call);
  return new ByteConnection(
    file,
    "gzfile",
    "rb",
    compressedStore(fileStore(file, host), host, format, level),
  );
}

function store(target: Target, bytes: Uint8Array, { encoding }: Format, call: Invocation): void {
  const access = { mode: "wb", blame: 'gzfile(file, "wb")' };
  withConnection(target, access, call, (connection) => writeBytes(connection, bytes, encoding === "ascii"));
}

/** Unpacks what a plain connection gives, so that `load(url())` needs no `gzcon`. */
function retrieve<Outcome>(
  file: Target,
  blame: string,
  call: Invocation,
  read: (bytes: Uint8Array) => [Outcome, number],
): Outcome {
  return withConnection(binaryTarget(file, "none", call), { mode: "rb", blame }, call, (connection) =>
    readBytes(connection, (bytes) =>
      compressionOf(bytes) === "none"
        ? read(bytes)
        : [read(decompress(bytes, call.interpreter.host.deflater))[0], bytes.length],
    ),
  );
}

export const saveRDS = builtin(
  'saveRDS(object, file = "", ascii = FALSE, version = NULL, compress = TRUE, refhook = NULL)',
  {
    help: "Write one value to a file.",
    args: { object: arg.any, file: targetArgument, ...formatArguments, compress: compression, refhook },
    run(args, call) {
      const format = formatOf(args, call);
      store(
        binaryTarget(args.file, args.compress, call),
        serializeValue(args.object, format, call),
        format,
        call,
      );
    },
  },
);

export const readRDS = builtin("readRDS(file, refhook = NULL)", {
  help: "Read the value that saveRDS wrote.",
  args: { file: targetArgument, refhook },
  run: ({ file, refhook }, call) =>
    retrieve(file, 'gzfile(file, "rb")', call, (bytes) => unserializeValue(bytes, call, refhook)),
});

export const serialize = builtin(
  "serialize(object, connection, ascii = FALSE, xdr = TRUE, version = NULL, refhook = NULL)",
  {
    help: "Turn a value into bytes.",
    args: {
      object: arg.any,
      connection: arg.nullable(connectionArgument),
      ...formatArguments,
      xdr: arg.flag,
      refhook,
    },
    run(args, call) {
      const format = formatOf(args, call);
      const bytes = serializeValue(args.object, format, call);
      if (args.connection === undefined) return rawVector(bytes);
      store(args.connection, bytes, format, call);
      return NULL;
    },
  },
);

export const unserialize = builtin("unserialize(connection, refhook = NULL)", {
  help: "Turn the bytes that serialize made back into a value.",
  args: { connection: arg.any, refhook },
  run({ connection, refhook }, call) {
    const read = (bytes: Uint8Array) => unserializeValue(bytes, call, refhook);
    if (connection.type === "raw") return read(connection.data)[0];
    return retrieve(connectionOf(connection, "connection", call), "", call, read);
  },
});

function variableName(code: Value, call: Invocation): string {
  const name = code.type === "symbol" ? code.name : unbox(code);
  return typeof name === "string" ? name : call.fail("'...' must be names of variables, or strings");
}

export const save = builtin(
  `save(..., list = character(), file = stop("'file' must be specified"), ascii = FALSE, version = NULL,
    envir = parent.frame(), compress = isTRUE(!ascii), compression_level, eval.promises = TRUE, precheck = TRUE)`,
  {
    help: "Write variables to a file.",
    args: {
      dots: arg.lazyDots,
      list: arg.character,
      file: targetArgument,
      ...formatArguments,
      envir: arg.environment,
      compress: arg.optional(compression),
      compression_level: arg.optional(arg.count),
      "eval.promises": arg.flag,
      precheck: arg.ignored,
    },
    run(args, call) {
      const { envir } = args;
      const names = [
        ...args.list.data.map((name) => name ?? "NA"),
        ...args.dots.args.map((argument) => variableName(expressionOf(argument), call)),
      ];
      const absent = names.filter((name) => envir.holderOf(name) === undefined).map((name) => `‘${name}’`);
      if (absent.length > 0)
        call.fail(`object${absent.length > 1 ? "s" : ""} ${absent.join(", ")} not found`);
      const variables = names.map(
        (name) =>
          [
            name,
            (args["eval.promises"] ? envir.find(name) : envir.holderOf(name)?.binding(name)) ?? NULL,
          ] as const,
      );
      const format = formatOf(args, call);
      const packing = args.compress ?? (format.encoding === "ascii" ? "none" : "gzip");
      store(
        binaryTarget(args.file, packing, call, args.compression_level),
        serializeWorkspace(variables, format, call),
        format,
        call,
      );
    },
  },
);

export const load = builtin("load(file, envir = parent.frame(), verbose = FALSE)", {
  help: "Restore the variables that save wrote.",
  args: { file: targetArgument, envir: arg.environment, verbose: arg.flag },
  visibility: "invisible",
  run({ file, envir, verbose }, call) {
    // The whole file is read before any variable is set, so a damaged one changes nothing.
    const variables = retrieve(file, "readChar(con, 5L, useBytes = TRUE)", call, (bytes) => {
      if (isWorkspace(bytes)) return unserializeWorkspace(bytes, call);
      if (bytes.length === 0) call.fail("empty (zero-byte) input file");
      const cure = bytes[1] === 10 ? ". It was written by saveRDS(), so read it with readRDS()" : "";
      return call.fail(`bad restore file magic number (file may be corrupted) -- no data loaded${cure}`);
    });
    const names = [...variables.keys()];
    if (verbose) call.write(`Loading objects:\n${names.map((name) => `  ${name}\n`).join("")}`);
    for (const [name, value] of variables) envir.assign(name, value);
    return characterVector(names);
  },
});

export const readDataTopic = builtin(".readDataTopic(package, topic)", {
  help: "The data sets in one file of a package's data folder, as a list.",
  args: { package: arg.string, topic: arg.string },
  run({ package: name, topic }, call) {
    const { packages, host } = call.interpreter;
    const { data, lenders } = packages.require(name).source.manifest;
    const isKnown = data.some(([each]) => each === topic);
    const { source } = packages.require(new Map(lenders).get(topic) ?? name);
    const bytes = (isKnown && source.read(`data/${topic}.rda`)) || call.fail(`data set ‘${topic}’ not found`);
    const [variables] = unserializeWorkspace(decompress(bytes, host.deflater), call);
    return listVector(
      [...variables.values()].map((binding) => box(valueOfBinding(binding))),
      namesAttribute([...variables.keys()]),
    );
  },
});

const MEMORY_FORMATS = { gzip: "zlib", bzip2: "bzip2", xz: "xz", none: "none" } as const;

export const memCompress = builtin('memCompress(from, type = c("gzip", "bzip2", "xz", "none"))', {
  help: "Compress bytes or lines of text.",
  args: { from: arg.any, type: arg.choice("gzip", "bzip2", "xz", "none") },
  run({ from, type }, call) {
    if (from.type !== "raw" && from.type !== "character") return call.fail("'from' must be raw or character");
    const bytes = from.type === "raw" ? from.data.slice() : encodeText(from.data.join("\n"));
    return rawVector(compress(bytes, call.interpreter.host.deflater, MEMORY_FORMATS[type], DEFAULT_LEVEL));
  },
});

export const memDecompress = builtin(
  'memDecompress(from, type = c("unknown", "gzip", "bzip2", "xz", "none"), asChar = FALSE)',
  {
    help: "Undo memCompress.",
    args: { from: arg.any, type: arg.choice("unknown", "gzip", "bzip2", "xz", "none"), asChar: arg.flag },
    run({ from, type, asChar }, call) {
      if (from.type !== "raw") return call.fail("'from' must be raw or character");
      const detected = from.data[0] === 0x78 && from.data[1] === 0x9c ? "zlib" : compressionOf(from.data);
      if (type === "unknown" && detected === "none") call.warn("unknown compression, assuming none");
      const format = type === "unknown" || type === detected ? detected : MEMORY_FORMATS[type];
      const bytes = rawVector(decompress(from.data.slice(), call.interpreter.host.deflater, format));
      return asChar ? call.invoke("rawToChar", [bytes]) : bytes;
    },
  },
);
