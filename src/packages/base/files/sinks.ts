/** Diverting output and messages. */
import { arg, builtin } from "../../../builtin/index.ts";
import { fileConnection, openConnection, targetArgument } from "../../../io/connections/access.ts";
import { CONNECTIONS, STANDARD_CONNECTIONS } from "../../../io/connections/registry.ts";
import { integer } from "../../../values/index.ts";

const type = arg.choice("output", "message");

export const sink = builtin(
  'sink(file = NULL, append = FALSE, type = c("output", "message"), split = FALSE)',
  {
    help: "Divert output or messages to a file or connection, or end the last diversion.",
    args: { file: arg.nullable(targetArgument), append: arg.flag, type, split: arg.flag },
    run({ file, append, type, split }, call) {
      const connections = call.state(CONNECTIONS);
      const depth = connections.diversions[type].length;
      if (type === "message") {
        if (typeof file === "string" || file?.isOpen === false)
          call.fail("'file' must be NULL or an already open connection");
        if (split) call.fail("cannot split the message connection");
        // Diversions of messages replace each other.
        connections.undivert(type, 0);
      } else if (file === undefined) {
        if (depth === 0) call.warn("no sink to remove");
        else connections.undivert(type, depth - 1);
      }
      if (file === undefined) return;
      const connection = typeof file === "string" ? fileConnection(file, call) : file;
      const ending = typeof file === "string" ? "destroy" : connection.isOpen ? "keep" : "close";
      if (!connection.isOpen)
        openConnection(connection, append ? "a" : "w", call, 'file(file, if (append) "a" else "w")');
      if (ending === "destroy") connections.add(connection);
      connections.divert(type, connection, ending, split);
    },
  },
);

export const sinkNumber = builtin('sink.number(type = c("output", "message"))', {
  help: "How many diversions there are, or the number of the connection that gets messages.",
  args: { type },
  run({ type }, call) {
    const { diversions, slots } = call.state(CONNECTIONS);
    if (type === "output") return integer(diversions.output.length);
    const latest = diversions.message.at(-1);
    return integer(latest ? slots.indexOf(latest.connection) : STANDARD_CONNECTIONS - 1);
  },
});

export const closeAllConnections = builtin("closeAllConnections()", {
  help: "End all diversions and close all connections.",
  args: {},
  run(_, call) {
    const connections = call.state(CONNECTIONS);
    connections.undivert("message", 0);
    connections.undivert("output", 0);
    for (const connection of connections.slots.slice(STANDARD_CONNECTIONS))
      if (connection) connections.destroy(connection);
  },
});
