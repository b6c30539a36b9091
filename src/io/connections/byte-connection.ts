/** Connections to bytes: files, compressed files, URLs and raw vectors. Input is read whole on opening. */
import { type FileWriter, HostError, type WriteMode } from "../../host/files.ts";
import { RError } from "../../values/index.ts";
import { decodeText, encodeText, takesByteOrderMark } from "../encodings.ts";
import { Connection } from "./connection.ts";
import { TextReader } from "./text-reader.ts";

/** Where a connection's bytes are kept. Both methods throw a `HostError` if they cannot. */
export interface Store {
  read(mode: string): Uint8Array;
  writer(mode: WriteMode): FileWriter;
}

const PENDING_CHARACTERS = 1 << 16;
const NO_BYTES = new Uint8Array();

export class ByteConnection extends Connection {
  private bytes: Uint8Array = NO_BYTES;
  /** How far `bytes` has been read, or handed to `text`. */
  private readOffset = 0;
  private text: TextReader | null = null;
  private writer: FileWriter | null = null;
  private pending = "";
  private writeOffset = 0;
  /** Whether writes go to `writeOffset` and not to the end. */
  private isPositioned = false;
  /** Whether there have been writes that `bytes` lacks. */
  private isStale = false;
  /** Which position `seek` means when it is not told. */
  wroteLast = false;

  constructor(
    description: string,
    className: string,
    mode: string,
    readonly store: Store,
  ) {
    super(description, className, mode);
  }

  override open(mode: string): void {
    const kind =
      mode[0] === "w" ? "replace" : mode[0] === "a" ? "append" : mode.includes("+") ? "update" : null;
    this.bytes = mode[0] === "r" ? this.store.read(mode) : NO_BYTES;
    this.writer = kind && this.store.writer(kind);
    this.text = null;
    this.readOffset = this.writeOffset = 0;
    this.isPositioned = kind === "update";
    this.isStale = this.wroteLast = mode[0] !== "r";
    this.pending = kind === "replace" && takesByteOrderMark(this.encoding) ? "\ufeff" : "";
    super.open(mode);
  }

  private refresh(): void {
    this.wroteLast = false;
    // A file that is read without blocking may have grown.
    if (!this.isStale && (this.isBlocking || this.className !== "file")) return;
    this.flush();
    this.returnUnreadText();
    this.bytes = this.store.read(this.mode);
    this.isStale = false;
  }

  private unreadTextBytes(): number {
    return this.text === null ? 0 : encodeText(this.text.text.slice(this.text.offset), this.encoding).length;
  }

  private returnUnreadText(): void {
    this.readOffset -= this.unreadTextBytes();
    if (this.text !== null) this.text.offset = this.text.text.length;
  }

  /** The bytes not yet read, as a view. Tell `skip` how many were used. */
  unread(): Uint8Array {
    this.refresh();
    this.returnUnreadText();
    return this.bytes.subarray(this.readOffset);
  }

  skip(count: number): void {
    this.readOffset += count;
  }

  /** A binary connection decodes a line at a time, since what follows may not be text. */
  private nextText(): string {
    const rest = this.bytes.subarray(this.readOffset);
    const isWhole = this.isText || this.encoding !== "" || rest[0] >= 0xfe;
    const piece = isWhole ? rest : rest.subarray(0, rest.indexOf(10) + 1 || rest.length);
    const text = decodeText(piece, this.encoding, this.description);
    this.readOffset += piece.length;
    return text;
  }

  reader(): TextReader {
    this.refresh();
    this.text ??= new TextReader(() => this.nextText());
    return this.text;
  }

  /** A failed write closes the connection, so that nothing can publish the broken file later. */
  private writing(action: (writer: FileWriter) => void): void {
    try {
      if (this.writer !== null) action(this.writer);
    } catch (error) {
      this.abandon();
      throw error instanceof HostError
        ? new RError(`cannot write to '${this.description}': ${error.reason}`)
        : error;
    }
  }

  private send(bytes: Uint8Array): void {
    this.writing((writer) => writer.write(bytes, this.isPositioned ? this.writeOffset : undefined));
    this.writeOffset += bytes.length;
  }

  private sendPending(): void {
    const { pending } = this;
    this.pending = "";
    if (pending !== "") this.writing(() => this.send(encodeText(pending, this.encoding)));
  }

  write(text: string): void {
    if (this.writer === null) throw new RError("cannot write to this connection");
    this.isStale = this.wroteLast = true;
    this.pending += text;
    if (this.pending.length > PENDING_CHARACTERS) this.sendPending();
  }

  writeBytes(bytes: Uint8Array): void {
    this.write("");
    this.sendPending();
    this.send(bytes);
  }

  position(side: "read" | "write"): number {
    if (side === "read") return this.readOffset - this.unreadTextBytes();
    this.sendPending();
    return this.writeOffset;
  }

  size(): number {
    const { wroteLast } = this;
    this.refresh();
    this.wroteLast = wroteLast;
    return this.bytes.length;
  }

  seek(side: "read" | "write", offset: number): void {
    this.sendPending();
    this.wroteLast = side === "write";
    if (side === "write") [this.writeOffset, this.isPositioned] = [offset, true];
    else [this.readOffset, this.text] = [offset, null];
  }

  override flush(): void {
    this.sendPending();
    this.writing((writer) => writer.publish());
  }

  override close(): void {
    this.sendPending();
    this.writing((writer) => writer.close());
    this.abandon();
  }

  override abandon(): void {
    const { writer } = this;
    this.writer = this.text = null;
    this.bytes = NO_BYTES;
    this.pending = "";
    super.close();
    writer?.discard();
  }
}
