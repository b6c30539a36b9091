/** GNU R's linked lists as they come from a stream, and the values that they become. */
import { Attributes, Call, characterVector, listOfType, NULL, type Value } from "../../values/index.ts";
import { Code, Flag } from "./format.ts";

export interface Cell<Content> {
  readonly flags: number;
  /** "" for none. */
  readonly name: string;
  readonly content: Content;
}

export function namesOfCells(cells: readonly Cell<unknown>[]): string[] | null {
  return cells.some(({ name }) => name !== "") ? cells.map(({ name }) => name) : null;
}

/** A call or a pairlist, as the first cell says. */
export function valueOfCells(cells: readonly Cell<Value>[], attributes: Attributes | null): Value {
  const items = cells.map(({ content }) => content);
  if ((cells[0].flags & 255) === Code.language) {
    // A function's reference to its source is not kept.
    if (items[0].type === "symbol" && items[0].name === "function" && items.length === 4) items[3] = NULL;
    return new Call(items[0], items.slice(1), namesOfCells(cells.slice(1)), attributes);
  }
  const names = namesOfCells(cells);
  return listOfType(
    "pairlist",
    items,
    names ? Attributes.with(attributes, "names", characterVector(names)) : attributes,
  );
}

const SOURCE_ATTRIBUTES = ["srcref", "srcfile", "wholeSrcref"];

export function attributesOfCells(cells: readonly Cell<Value>[], ownerFlags: number): Attributes | null {
  const isCode = (ownerFlags & 255) === Code.closure || (ownerFlags & 255) === Code.language;
  const kept = isCode ? cells.filter(({ name }) => !SOURCE_ATTRIBUTES.includes(name)) : cells;
  return Attributes.from(
    kept.map(({ name, content }) => [name, content]),
    (ownerFlags & Flag.S4) !== 0,
  );
}
