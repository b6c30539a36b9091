/** Reads GNU R's byte code, of which only the expression that it was compiled from is kept. */
import type { Attributes, Value } from "../../values/index.ts";
import { type Cell, valueOfCells } from "./cells.ts";
import { Code } from "./format.ts";
import type { Input } from "./input.ts";

export interface ItemSource {
  readonly input: Input;
  value(): Value;
  /** Reads the attributes of an item with these flags. */
  attributeList(ownerFlags: number): Attributes | null;
}

/** Calls among the constants have their own encoding, in which any tail of a list may be shared. */
interface Link extends Cell<Value> {
  readonly attributes: Attributes | null;
  readonly next: Link | null;
}

const CELL_CODES = new Map<number, number>([
  [Code.language, Code.language],
  [Code.pairlist, Code.pairlist],
  [Code.languageWithAttributes, Code.language],
  [Code.pairlistWithAttributes, Code.pairlist],
]);

function valueOfLink(first: Link): Value {
  const cells: Link[] = [];
  for (let link: Link | null = first; link !== null; link = link.next) cells.push(link);
  return valueOfCells(cells, first.attributes);
}

class BytecodeReader {
  private readonly shared = new Map<number, Link | null>();

  constructor(private readonly source: ItemSource) {}

  /** The instructions, then the constants, of which the first is the expression. */
  expression(): Value {
    const { source } = this;
    source.value();
    const constants = Array.from({ length: source.input.expect(source.input.integer()) }, () =>
      this.constant(),
    );
    return constants[0];
  }

  private constant(): Value {
    const code = this.source.input.integer();
    if (code === Code.bytecode) return this.expression();
    const link = this.link(code);
    return link === null ? this.source.value() : valueOfLink(link);
  }

  /** Null if an ordinary item follows the code. */
  private link(code: number): Link | null {
    const { source } = this;
    const { input } = source;
    if (code === Code.sharedCodeUse) return this.shared.get(input.integer()) ?? null;
    if (code === Code.sharedCodeDefinition) {
      const index = input.integer();
      const link = this.link(input.integer());
      this.shared.set(index, link);
      return link;
    }
    const flags = CELL_CODES.get(code);
    if (flags === undefined) return null;
    const attributes = flags === code ? null : source.attributeList(flags);
    const tag = source.value();
    const content = this.constant();
    const next = this.link(input.integer());
    if (next === null) source.value();
    return { flags, attributes, name: tag.type === "symbol" ? tag.name : "", content, next };
  }
}

export function readBytecode(source: ItemSource): Value {
  // The number of shared cells.
  source.input.integer();
  return new BytecodeReader(source).expression();
}
