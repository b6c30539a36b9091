/** Opening, closing, positioning and describing connections. */
import { arg, builtin, generic, type Invocation } from "../../../builtin/index.ts";
import { openConnection } from "../../../io/connections/access.ts";
import { ByteConnection } from "../../../io/connections/byte-connection.ts";
import { CollectingConnection, type Connection } from "../../../io/connections/connection.ts";
import { CONNECTIONS, connectionArgument } from "../../../io/connections/registry.ts";
import { integer, integerVector, NULL, namedList } from "../../../values/index.ts";

const con = connectionArgument;

export const generics = [
  generic("open(con, ...)", "Open a connection."),
  generic("close(con, ...)", "Close a connection."),
  generic("flush(con)", "Send on what has been written to a connection."),
  generic("seek(con, ...)", "Find or set the position in a connection."),
];

export const standardStreams = ["stdin", "stdout", "stderr"].map((name, number) =>
  builtin(`${name}()`, {
    help: `The connection to ${name}.`,
    args: {},
    run(_, call) {
      const connections = call.state(CONNECTIONS);
      const diverted = name === "stdout" ? connections.diversions.output.at(-1) : undefined;
      const target =
        diverted === undefined || diverted.isSplit ? -1 : connections.slots.indexOf(diverted.connection);
      return connections.handle(target < 0 ? number : target);
    },
  }),
);

export const open = builtin('open.connection(con, open = "r", blocking = TRUE, ...)', {
  help: "Open a connection.",
  args: { con, open: arg.string, blocking: arg.flag, dots: arg.ignored },
  run({ con, open, blocking }, call) {
    con.isBlocking = blocking;
    if (!con.isOpen) openConnection(con, open || con.mode, call);
    else if (con.description !== "stdin") call.warn("connection is already open");
  },
});

export const close = builtin('close.connection(con, type = "rw", ...)', {
  help: "Close a connection and free its number.",
  args: { con, type: arg.ignored, dots: arg.ignored },
  visibility: "invisible",
  run({ con }, call) {
    const connections = call.state(CONNECTIONS);
    if (con.className === "terminal") call.fail("cannot close standard connections");
    for (const [stream, diversions] of Object.entries(connections.diversions)) {
      if (diversions.some(({ connection }) => connection === con))
        call.fail(`cannot close '${stream}' sink connection`);
    }
    const status = con.isOpen && con.className === "file" ? integer(0) : NULL;
    connections.destroy(con);
    return status;
  },
});

export const flush = builtin("flush.connection(con)", {
  help: "Send on what has been written to a connection.",
  args: { con },
  run({ con }, call) {
    con.flush();
    call.interpreter.host.terminal.flush();
  },
});

export const isOpen = builtin('isOpen(con, rw = "")', {
  help: "Whether a connection is open, for reading or for writing.",
  args: { con, rw: arg.string },
  run: ({ con, rw }) => con.isOpen && (rw === "" || (rw[0] === "r" ? con.canRead : con.canWrite)),
});

export const isIncomplete = builtin("isIncomplete(con)", {
  help: "Whether a connection holds an unfinished line.",
  args: { con },
  run({ con }) {
    if (con instanceof CollectingConnection) return con.unfinishedLine !== "";
    return con.isOpen && con.canRead && !con.isBlocking && con.reader().wasIncomplete;
  },
});

export const isatty = builtin("isatty(con)", {
  help: "Whether a connection is a terminal that someone is at.",
  args: { con },
  run: ({ con }, call) => con.className === "terminal" && call.interpreter.host.terminal.interactive,
});

export const isSeekable = builtin("isSeekable(con)", {
  help: "Whether a connection's position can be set.",
  args: { con },
  run: ({ con }) => con instanceof ByteConnection,
});

export const seek = builtin('seek.connection(con, where = NA, origin = "start", rw = "", ...)', {
  help: "Find or set the position in a connection.",
  args: {
    con,
    where: arg.double,
    origin: arg.choice("start", "current", "end"),
    rw: arg.string,
    dots: arg.ignored,
  },
  run({ con, where, origin, rw }, call) {
    if (!(con instanceof ByteConnection)) return call.fail("'seek' not enabled for this connection");
    if (!con.isOpen) call.fail("connection is not open");
    const side = (rw === "" ? con.wroteLast : rw[0] === "w") ? "write" : "read";
    const previous = con.position(side);
    const offset = where.at(0);
    if (offset === null) return previous;
    const position = offset + (origin === "start" ? 0 : origin === "current" ? previous : con.size());
    if (!(position >= 0)) call.fail("attempt to seek outside the range of the connection");
    con.seek(side, position);
    return previous;
  },
});

function textReaderOf(connection: Connection, call: Invocation) {
  if (!connection.isOpen || !connection.canRead) call.fail("can only push back on open readable connections");
  return connection.reader();
}

export const pushBack = builtin('pushBack(data, connection, newLine = TRUE, encoding = "")', {
  help: "Return text to a connection, to be read next.",
  args: { data: arg.character, connection: con, newLine: arg.flag, encoding: arg.ignored },
  run({ data, connection, newLine }, call) {
    const { pushedBack } = textReaderOf(connection, call);
    for (const text of data.data.toReversed()) pushedBack.push((text ?? "NA") + (newLine ? "\n" : ""));
  },
});

export const pushBackLength = builtin("pushBackLength(connection)", {
  help: "How many pieces of text have been pushed back.",
  args: { connection: con },
  run: ({ connection }, call) => integer(textReaderOf(connection, call).pushedBack.length),
});

export const clearPushBack = builtin("clearPushBack(connection)", {
  help: "Drop the text that has been pushed back.",
  args: { connection: con },
  run({ connection }, call) {
    textReaderOf(connection, call).pushedBack.length = 0;
  },
});

export const summary = builtin("summary.connection(object, ...)", {
  help: "Describe a connection.",
  args: { object: con, dots: arg.ignored },
  run: ({ object }) =>
    namedList({
      description: object.description,
      class: object.className,
      mode: object.className === "rawConnection" ? object.mode.replace("b", "") : object.mode,
      text: object.isText || !object.isOpen ? "text" : "binary",
      opened: object.isOpen ? "opened" : "closed",
      "can read": object.canRead || !object.isOpen ? "yes" : "no",
      "can write": object.canWrite || (!object.isOpen && object.className.endsWith("file")) ? "yes" : "no",
    }),
});

export const getAllConnections = builtin("getAllConnections()", {
  help: "The numbers of all connections.",
  args: {},
  run: (_, call) =>
    integerVector(call.state(CONNECTIONS).slots.flatMap((slot, number) => (slot ? [number] : []))),
});

export const getConnection = builtin("getConnection(what)", {
  help: "The connection that has this number.",
  args: { what: arg.wholeNumber },
  run({ what }, call) {
    const connections = call.state(CONNECTIONS);
    return connections.slots[what] ? connections.handle(what) : call.fail(`there is no connection ${what}`);
  },
});
