/** Collecting what code prints. */
import { arg, builtin, forceArgument } from "../../../builtin/index.ts";
import { type Target, targetArgument, withConnection } from "../../../io/connections/access.ts";
import { CollectingConnection, type Connection } from "../../../io/connections/connection.ts";
import { CONNECTIONS } from "../../../io/connections/registry.ts";
import { autoprint } from "../../../printing/autoprint.ts";
import { box, characterVector, NULL } from "../../../values/index.ts";

export const captureOutput = builtin(
  'capture.output(..., file = NULL, append = FALSE, type = c("output", "message"), split = FALSE)',
  {
    help: "Run code, and give what it prints as lines of text or send that to a file.",
    args: {
      dots: arg.lazyDots,
      file: arg.nullable<Target>(targetArgument),
      append: arg.flag,
      type: arg.nullable(arg.choice("output", "message")),
      split: arg.flag,
    },
    visibility: "as evaluated",
    run({ dots, file, append, type = "output", split }, call) {
      const { interpreter } = call;
      const connections = call.state(CONNECTIONS);
      const capture = (connection: Connection) => {
        const depth = connections.diversions[type].length;
        connections.divert(type, connection, "keep", split);
        try {
          for (const argument of dots.args) {
            interpreter.visible = true;
            const value = box(forceArgument(argument));
            if (interpreter.visible) autoprint(value, call);
          }
        } finally {
          connections.undivert(type, depth);
        }
      };
      const collector = new CollectingConnection(null, interpreter.global, []);
      if (file !== undefined) withConnection(file, { mode: append ? "a" : "w" }, call, capture);
      else {
        connections.add(collector);
        try {
          capture(collector);
        } finally {
          connections.destroy(collector);
        }
      }
      interpreter.visible = file === undefined;
      return file === undefined ? characterVector(collector.lines) : NULL;
    },
  },
);
