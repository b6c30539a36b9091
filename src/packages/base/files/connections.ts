/** Making connections. */
import { arg, builtin, type Invocation, invalidArgument } from "../../../builtin/index.ts";
import { asBytes, fileConnection, openConnection } from "../../../io/connections/access.ts";
import { ByteConnection, type Store } from "../../../io/connections/byte-connection.ts";
import { CollectingConnection, type Connection, TextConnection } from "../../../io/connections/connection.ts";
import { CONNECTIONS, connectionArgument } from "../../../io/connections/registry.ts";
import {
  commandStore,
  compressedStore,
  fileStore,
  memoryStore,
  urlStore,
  zipMemberStore,
} from "../../../io/connections/stores.ts";
import { TextReader } from "../../../io/connections/text-reader.ts";
import { isUrl } from "../../../io/download.ts";
import { deparseLines } from "../../../syntax/deparse.ts";
import { characterVector, NULL, rawVector, unbox, type Value } from "../../../values/index.ts";

interface Opening {
  readonly open: string;
  readonly encoding?: string;
  readonly blocking?: boolean;
}

function register(
  connection: Connection,
  { open, encoding = "", blocking = true }: Opening,
  call: Invocation,
): Value {
  connection.encoding = encoding === "native.enc" ? "" : encoding;
  connection.isBlocking = blocking;
  if (open !== "" && !connection.isOpen) openConnection(connection, open, call);
  return call.state(CONNECTIONS).add(connection);
}

const opening = { description: arg.string, open: arg.string, encoding: arg.string };
const ENCODING = 'encoding = getOption("encoding", "native.enc")';

export const file = builtin(
  `file(description = "", open = "", blocking = TRUE, ${ENCODING}, method = "default", raw = FALSE)`,
  {
    help: "Make a connection to a file or URL.",
    args: { ...opening, blocking: arg.flag, method: arg.ignored, raw: arg.flag },
    run({ description, open, raw, ...rest }, call) {
      const mode = description === "" && open === "" ? "w+" : open;
      return register(fileConnection(description, call, raw), { ...rest, open: mode }, call);
    },
  },
);

export const url = builtin(
  `url(description, open = "", blocking = TRUE, ${ENCODING}, method = "default", headers = NULL)`,
  {
    help: "Make a connection to a URL.",
    args: { ...opening, blocking: arg.flag, method: arg.ignored, headers: arg.nullable(arg.any) },
    run({ description, headers, ...rest }, call) {
      if (description.startsWith("file://")) return register(fileConnection(description, call), rest, call);
      if (!isUrl(description)) call.fail("URL scheme unsupported by this method");
      return register(
        new ByteConnection(description, "url-libcurl", "r", urlStore(description, { headers }, call)),
        rest,
        call,
      );
    },
  },
);

const COMPRESSED_FILES = [
  ["gzfile", "gzip", 6],
  ["bzfile", "bzip2", 9],
  ["xzfile", "xz", 6],
] as const;

export const compressedFiles = COMPRESSED_FILES.map(([name, format, level]) =>
  builtin(`${name}(description, open = "", ${ENCODING}, compression = ${level})`, {
    help: `Make a connection to a file that is compressed with ${format}.`,
    args: { ...opening, compression: arg.wholeNumber },
    run({ description, compression, ...rest }, call) {
      const { host } = call.interpreter;
      if (Math.abs(compression) > 9) call.fail(invalidArgument("compress"));
      const store = compressedStore(fileStore(description, host), host, format, Math.abs(compression));
      return register(new ByteConnection(description, name, "rb", store), rest, call);
    },
  }),
);

export const gzcon = builtin("gzcon(con, level = 6, allowNonCompressed = TRUE, text = FALSE)", {
  help: "Wrap a connection in gzip compression.",
  args: { con: connectionArgument, level: arg.count, allowNonCompressed: arg.ignored, text: arg.flag },
  run({ con, level, text }, call) {
    const inner = asBytes(con);
    const direction = inner.mode[0];
    const unread = inner.isOpen && direction === "r" ? memoryStore(inner.unread()) : inner.store;
    inner.abandon();
    call.state(CONNECTIONS).destroy(inner);
    const store = compressedStore(unread, call.interpreter.host, "gzip", level);
    const open = direction + (text ? "t" : "b");
    return register(new ByteConnection(`gzcon(${con.description})`, "gzcon", open, store), { open }, call);
  },
});

function storeConnection(description: string, className: string, store: Store): Connection {
  return new ByteConnection(description, className, "r", store);
}

export const unz = builtin(`unz(description, filename, open = "", ${ENCODING})`, {
  help: "Make a connection to one file in a zip archive.",
  args: { ...opening, filename: arg.string },
  run({ description, filename, ...rest }, call) {
    const store = zipMemberStore(description, filename, call.interpreter.host);
    return register(storeConnection(`${description}:${filename}`, "unz", store), rest, call);
  },
});

export const pipe = builtin(`pipe(description, open = "", ${ENCODING})`, {
  help: "Make a connection to a shell command's output or input.",
  args: opening,
  run: ({ description, ...rest }, call) =>
    register(storeConnection(description, "pipe", commandStore(description, call)), rest, call),
});

export const rawConnection = builtin('rawConnection(object, open = "r")', {
  help: "Make a connection to bytes in memory.",
  args: { object: arg.lazy, open: arg.string },
  run({ object, open }, call) {
    const bytes = object.force();
    if (bytes.type !== "raw") return call.fail(invalidArgument("raw"));
    const [description] = deparseLines(object.expression, { maxLines: 1 });
    const connection = storeConnection(description, "rawConnection", memoryStore(bytes.data));
    return register(connection, { open: open.includes("b") ? open : `${open}b` }, call);
  },
});

export const rawConnectionValue = builtin("rawConnectionValue(con)", {
  help: "The bytes written to a raw connection.",
  args: { con: connectionArgument },
  run({ con }, call) {
    if (con.className !== "rawConnection" || !con.canWrite) call.fail("'con' is not an output rawConnection");
    con.flush();
    return rawVector(asBytes(con).store.read("rb").slice());
  },
});

export const textConnection = builtin(
  'textConnection(object, open = "r", local = FALSE, name = deparse1(substitute(object)), encoding = "")',
  {
    help: "Make a connection that reads a character vector, or writes to one.",
    args: {
      object: arg.lazy,
      open: arg.string,
      local: arg.flag,
      name: arg.optional(arg.string),
      encoding: arg.ignored,
    },
    run({ object, open, local, name }, call) {
      const text = object.force();
      const connections = call.state(CONNECTIONS);
      if (open === "" || open[0] === "r") {
        if (text.type !== "character") return call.fail(invalidArgument("text"));
        const input = TextReader.of(text.data.map((line) => `${line ?? "NA"}\n`).join(""));
        const description = name ?? deparseLines(object.expression, { cutoff: 500, maxLines: 1 })[0];
        return connections.add(new TextConnection(description, "textConnection", { input }));
      }
      const variable = text === NULL ? null : unbox(text);
      if (variable !== null && typeof variable !== "string") return call.fail(invalidArgument("text"));
      const environment = local ? call.environment : call.interpreter.global;
      const earlier = open[0] === "a" && variable !== null ? environment.find(variable) : undefined;
      return connections.add(
        new CollectingConnection(
          variable,
          environment,
          earlier?.type === "character" ? earlier.toArray() : [],
        ),
      );
    },
  },
);

export const textConnectionValue = builtin("textConnectionValue(con)", {
  help: "The lines written to a text connection.",
  args: { con: connectionArgument },
  run({ con }, call) {
    if (!(con instanceof CollectingConnection)) return call.fail("'con' is not an output textConnection");
    return characterVector(con.lines.slice());
  },
});
