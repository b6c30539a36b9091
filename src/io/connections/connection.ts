/** What all of R's connections have in common, and the two kinds that hold only text. */
import type { Output } from "../../runtime/interpreter.ts";
import { characterVector, type Environment, NULL, RError, RPromise, share } from "../../values/index.ts";
import type { TextReader } from "./text-reader.ts";

export abstract class Connection implements Output {
  isOpen = false;
  /** The encoding of the text, or "" for UTF-8. */
  encoding = "";
  /** What R's `blocking` is: whether a last line with no ending earns a warning. */
  isBlocking = true;

  constructor(
    readonly description: string,
    readonly className: string,
    /** As C's `fopen` takes it. */
    public mode: string,
  ) {}

  get isText(): boolean {
    return !this.mode.includes("b");
  }

  get canRead(): boolean {
    return this.mode[0] === "r" || this.mode.includes("+");
  }

  get canWrite(): boolean {
    return this.mode[0] !== "r" || this.mode.includes("+");
  }

  /** Throws a `HostError` if it cannot. */
  open(mode: string): void {
    this.mode = mode;
    this.isOpen = true;
  }

  close(): void {
    this.isOpen = false;
  }

  /** Closes after a failure, leaving a file as it was. */
  abandon(): void {
    this.close();
  }

  flush(): void {}

  abstract reader(): TextReader;
  abstract write(text: string): void;
}

/** The console's streams, and text connections that are read. */
export class TextConnection extends Connection {
  constructor(
    description: string,
    className: string,
    private readonly end: { input: TextReader } | { output: () => Output },
  ) {
    super(description, className, "input" in end ? "r" : "w");
    this.isOpen = true;
  }

  reader(): TextReader {
    if ("input" in this.end) return this.end.input;
    throw new RError("cannot read from the connection");
  }

  /** Where text goes at present. */
  get output(): Output {
    if ("output" in this.end) return this.end.output();
    throw new RError("cannot write to this connection");
  }

  write(text: string): void {
    this.output.write(text);
  }
}

/** A text connection that is written, and keeps its lines in a variable if it was given one. */
export class CollectingConnection extends Connection {
  unfinishedLine = "";

  constructor(
    private readonly variable: string | null,
    private readonly environment: Environment,
    readonly lines: (string | null)[],
  ) {
    super(variable ?? "NULL", "textConnection", "w");
    this.isOpen = true;
    if (variable === null) return;
    environment.assign(variable, this.snapshot());
    environment.ensureTraits().lockedNames.add(variable);
  }

  /** Copying the lines only when they are looked at keeps a long run of writes linear. */
  private snapshot(): RPromise {
    const count = this.lines.length;
    return new RPromise(
      NULL,
      this.environment,
      () => share(characterVector(this.lines.slice(0, count))),
      undefined,
      false,
    );
  }

  reader(): TextReader {
    throw new RError("cannot read from the connection");
  }

  write(text: string): void {
    const pieces = text.split("\n");
    pieces[0] = this.unfinishedLine + pieces[0];
    this.unfinishedLine = pieces.pop() ?? "";
    for (const line of pieces) this.lines.push(line);
    if (pieces.length > 0 && this.variable !== null) this.environment.bind(this.variable, this.snapshot());
  }

  override close(): void {
    if (this.unfinishedLine !== "") this.write("\n");
    if (this.variable !== null) {
      this.environment.traits?.lockedNames.delete(this.variable);
      this.environment.bind(this.variable, characterVector(this.lines.slice()));
    }
    super.close();
  }
}
