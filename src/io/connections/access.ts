/** How builtins reach a file name or a connection: open it if need be, use it, and close what was opened. */
import { reader } from "../../builtin/index.ts";
import { contextFor, type Invocation } from "../../runtime/invocation.ts";
import { parse } from "../../syntax/parse.ts";
import { box, type Call, inherits, RError } from "../../values/index.ts";
import { isUrl } from "../download.ts";
import { encodeText } from "../encodings.ts";
import { expandPath, unlessRefused } from "../paths.ts";
import { ByteConnection } from "./byte-connection.ts";
import { type Connection, TextConnection } from "./connection.ts";
import { CONNECTIONS, connectionOf, nextConsoleLine } from "./registry.ts";
import { fileStore, memoryStore, urlStore } from "./stores.ts";
import { TextReader } from "./text-reader.ts";

/** A file name or URL, with "" for the console, or a connection. */
export type Target = string | Connection;

export const targetArgument = reader((result, name, call): Target => {
  const value = box(result);
  if (inherits(value, "connection")) return connectionOf(value, name, call);
  if (value.type !== "character") return call.fail(`'${name}' must be a character string or connection`);
  return (value.length === 1 ? value.data[0] : null) ?? call.fail("invalid 'description' argument");
});

const STANDARD_STREAMS = new Map([
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);

/** What R's `file` makes, not yet open. */
export function fileConnection(description: string, call: Invocation, isRaw = false): Connection {
  const { interpreter } = call;
  const { host } = interpreter;
  if (description === "stdin")
    return new TextConnection(description, "file", {
      input: new TextReader(() => nextConsoleLine(interpreter)),
    });
  if (description === "clipboard") call.fail("the clipboard is not supported in Rivet");
  if (isUrl(description))
    return new ByteConnection(description, "url-libcurl", "r", urlStore(description, {}, call));
  const path = description.replace(/^file:\/\//, "");
  return new ByteConnection(path, "file", "r", path === "" ? memoryStore() : fileStore(path, host, isRaw));
}

/** GNU R gives the reason in a warning, and then a bare error. A URL's error repeats the reason. */
function reportRefusal({ description, className }: Connection, reason: string, call: Invocation): never {
  if (className === "url-libcurl") {
    const isStatus = reason.startsWith("HTTP");
    call.warn(
      isStatus
        ? `cannot open URL '${description}': ${reason}`
        : `URL '${description}': status was '${reason}'`,
    );
    call.fail(`cannot open the connection to '${description}': ${reason}`);
  }
  const path = expandPath(description, call.interpreter.host);
  if (/^[gbx]zfile$/.test(className))
    call.warn(`cannot open compressed file '${path}', probable reason '${reason}'`);
  else call.warn(`cannot open file '${path}': ${reason === "Is a directory" ? "it is a directory" : reason}`);
  return call.fail("cannot open the connection");
}

/** `blame` is the call that GNU R's conditions name, which scripts print. */
export function openConnection(connection: Connection, mode: string, call: Invocation, blame?: string): void {
  if (!/^[rwa][tb]?\+?[tb]?$/.test(mode)) call.fail("invalid 'open' argument");
  if (mode[0] === "r") call.state(CONNECTIONS).flushWritersOf(connection.description);
  else call.interpreter.host.terminal.flush();
  unlessRefused(
    () => connection.open(mode),
    (reason) => {
      const blamed = blame && (parse({ name: "<text>", text: blame })[0] as Call);
      reportRefusal(connection, reason, blamed ? contextFor(call.interpreter, blamed, call.caller) : call);
    },
  );
  if (connection.canWrite) call.state(CONNECTIONS).writers.add(connection);
}

export interface Access {
  /** The mode to open in, if the target is not open. */
  readonly mode: string;
  readonly encoding?: string;
  readonly blame?: string;
}

function connectionTo(target: Target, isWriting: boolean, call: Invocation): Connection {
  if (typeof target !== "string") return target;
  const standard = target === "" ? Number(isWriting) : STANDARD_STREAMS.get(target);
  return (standard !== undefined && call.state(CONNECTIONS).slots[standard]) || fileConnection(target, call);
}

/** If `use` fails, a file that was opened for it keeps its old contents. */
export function withConnection<Outcome>(
  target: Target,
  { mode, encoding, blame }: Access,
  call: Invocation,
  use: (connection: Connection) => Outcome,
): Outcome {
  const isWriting = mode[0] !== "r";
  const connection = connectionTo(target, isWriting, call);
  if (encoding && encoding !== "unknown" && connection.encoding === "") connection.encoding = encoding;
  if (connection.isOpen) {
    if (isWriting ? connection.canWrite : connection.canRead) return use(connection);
    call.fail(isWriting ? "cannot write to this connection" : "cannot read from the connection");
  }
  const usualMode = connection.mode;
  openConnection(connection, mode, call, blame);
  try {
    const outcome = use(connection);
    connection.close();
    return outcome;
  } finally {
    call.state(CONNECTIONS).writers.delete(connection);
    connection.abandon();
    connection.mode = usualMode;
  }
}

/** Writes text as `cat(file = , append = )` does. */
export function writeText(target: Target, text: string, call: Invocation, append = false): void {
  const access = {
    mode: append && typeof target === "string" ? "a" : "w",
    blame: 'file(file, ifelse(append, "a", "w"))',
  };
  if (target === "") call.write(text);
  else withConnection(target, access, call, (connection) => connection.write(text));
}

export function asBytes(connection: Connection): ByteConnection {
  if (connection instanceof ByteConnection) return connection;
  throw new RError("only a binary connection can be used here");
}

/** Writes bytes, or the text that they spell if the connection holds only text. */
export function writeBytes(connection: Connection, bytes: Uint8Array, isText: boolean): void {
  if (connection instanceof ByteConnection || !isText) asBytes(connection).writeBytes(bytes);
  else connection.write(new TextDecoder().decode(bytes));
}

/** Hands `read` the unread bytes. It returns its outcome and how many bytes it used. */
export function readBytes<Outcome>(
  connection: Connection,
  read: (bytes: Uint8Array) => [Outcome, number],
): Outcome {
  if (connection instanceof ByteConnection) {
    const [outcome, used] = read(connection.unread());
    connection.skip(used);
    return outcome;
  }
  const input = connection.reader().gather(false);
  const bytes = encodeText(input.text.slice(input.offset));
  const [outcome, used] = read(bytes);
  input.offset += new TextDecoder().decode(bytes.subarray(0, used)).length;
  return outcome;
}
