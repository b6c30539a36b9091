/** An interpreter's connections, and the numbers by which R code knows them. */
import { reader } from "../../builtin/index.ts";
import { type Interpreter, type Output, stateKey } from "../../runtime/interpreter.ts";
import type { Invocation } from "../../runtime/invocation.ts";
import {
  attributeOf,
  attributesOf,
  box,
  characterVector,
  ExternalPointer,
  inherits,
  integerVector,
  isNumeric,
  NULL,
  RError,
  type Value,
} from "../../values/index.ts";
import { type Connection, TextConnection } from "./connection.ts";
import { TextReader } from "./text-reader.ts";

export const STANDARD_CONNECTIONS = 3;

export type Stream = "output" | "message";

const STREAM_FIELDS = { output: "output", message: "errorOutput" } as const;

interface Diversion {
  readonly connection: Connection;
  readonly previous: Output;
  /** Whether ending the diversion closes the connection, and whether it also frees its number. */
  readonly ending: "keep" | "close" | "destroy";
  /** Whether output also goes where it went before. */
  readonly isSplit: boolean;
}

export function nextConsoleLine({ host }: Interpreter): string | null {
  return host.terminal.readLine("")?.concat("\n") ?? null;
}

function nextScriptLine(script: { readonly text: string; offset: number }): string {
  const { text, offset } = script;
  script.offset = text.indexOf("\n", offset) + 1 || text.length;
  return text.slice(offset, script.offset);
}

export class Connections {
  /** Indexed by number. */
  readonly slots: (Connection | undefined)[];
  /** What `sink` has done, latest last. */
  readonly diversions: Record<Stream, Diversion[]> = { output: [], message: [] };
  /** Those that may hold output that is not in their file yet. */
  readonly writers = new Set<Connection>();
  private lowestFree = STANDARD_CONNECTIONS;

  constructor(private readonly interpreter: Interpreter) {
    const { output, errorOutput } = interpreter;
    const nextLine = () =>
      interpreter.script ? nextScriptLine(interpreter.script) : nextConsoleLine(interpreter);
    this.slots = [
      new TextConnection("stdin", "terminal", { input: new TextReader(nextLine) }),
      new TextConnection("stdout", "terminal", { output: () => interpreter.output }),
      new TextConnection("stderr", "terminal", { output: () => interpreter.errorOutput }),
    ];
    interpreter.finalisers.push(() => {
      Object.assign(interpreter, { output, errorOutput });
      // One each, so that a failure does not lose the others' output.
      for (const connection of this.writers) interpreter.finalisers.push(() => connection.close());
    });
  }

  add(connection: Connection): Value {
    while (this.slots[this.lowestFree] !== undefined) this.lowestFree++;
    this.slots[this.lowestFree] = connection;
    return this.handle(this.lowestFree);
  }

  /** Lets a file that is still open be read. */
  flushWritersOf(description: string): void {
    for (const connection of this.writers) if (connection.description === description) connection.flush();
  }

  /** The object that R code holds. */
  handle(number: number): Value {
    const connection = this.slots[number];
    const classes = characterVector([connection?.className ?? "", "connection"]);
    const identity = number < STANDARD_CONNECTIONS ? undefined : new ExternalPointer(connection);
    return integerVector([number], attributesOf({ class: classes, conn_id: identity }));
  }

  /** A closed connection's object stays invalid when its number is used again. */
  find(value: Value): Connection | undefined {
    const connection = isNumeric(value) && value.length === 1 ? this.slots[value.data[0]] : undefined;
    const identity = attributeOf(value, "conn_id");
    return identity === NULL || (identity.type === "externalptr" && identity.target === connection)
      ? connection
      : undefined;
  }

  divert(stream: Stream, connection: Connection, ending: Diversion["ending"], isSplit: boolean): void {
    if (!connection.canWrite) throw new RError("cannot write to this connection");
    const previous = this.interpreter[STREAM_FIELDS[stream]];
    // The console's streams stand for wherever they lead now, or they would lead to themselves.
    const next = connection instanceof TextConnection ? connection.output : connection;
    const toBoth = (text: string) => {
      next.write(text);
      previous.write(text);
    };
    this.diversions[stream].push({ connection, previous, ending, isSplit });
    this.interpreter[STREAM_FIELDS[stream]] = isSplit ? { write: toBoth } : next;
  }

  /** Ends the latest diversions, leaving `depth` of them. */
  undivert(stream: Stream, depth: number): void {
    const ended = this.diversions[stream].splice(depth).reverse();
    for (const { previous } of ended) this.interpreter[STREAM_FIELDS[stream]] = previous;
    for (const { connection, ending } of ended) {
      if (ending === "destroy") this.destroy(connection);
      else if (ending === "close") connection.close();
    }
  }

  destroy(connection: Connection): void {
    const number = this.slots.lastIndexOf(connection);
    if (number >= STANDARD_CONNECTIONS) {
      this.slots[number] = undefined;
      this.lowestFree = Math.min(this.lowestFree, number);
    }
    this.writers.delete(connection);
    if (connection.isOpen) connection.close();
  }
}

export const CONNECTIONS = stateKey((interpreter) => new Connections(interpreter));

export function connectionOf(value: Value, name: string, call: Invocation): Connection {
  if (!inherits(value, "connection")) call.fail(`'${name}' is not a connection`);
  return call.state(CONNECTIONS).find(value) ?? call.fail("invalid connection");
}

export const connectionArgument = reader((value, name, call) => connectionOf(box(value), name, call));
