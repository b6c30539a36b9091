/** The numbers of R's serialisation format, versions 2 and 3 ("R Internals", section 1.8). */

export const Code = {
  symbol: 1,
  pairlist: 2,
  closure: 3,
  environment: 4,
  promise: 5,
  language: 6,
  special: 7,
  builtin: 8,
  string: 9,
  logical: 10,
  integer: 13,
  double: 14,
  complex: 15,
  character: 16,
  dots: 17,
  list: 19,
  expression: 20,
  bytecode: 21,
  externalptr: 22,
  weakReference: 23,
  raw: 24,
  S4: 25,
  alternative: 238,
  pairlistWithAttributes: 239,
  languageWithAttributes: 240,
  baseEnvironment: 241,
  emptyEnvironment: 242,
  sharedCodeUse: 243,
  sharedCodeDefinition: 244,
  persistent: 247,
  package: 248,
  namespace: 249,
  baseNamespace: 250,
  missing: 251,
  unbound: 252,
  globalEnvironment: 253,
  null: 254,
  reference: 255,
} as const;

/** Bits of the word that begins each item, whose low byte is its code. */
export const Flag = {
  object: 1 << 8,
  attributes: 1 << 9,
  tag: 1 << 10,
  latin1: 1 << 14,
  utf8: 1 << 15,
  S4: 1 << 16,
  ascii: 1 << 18,
  lockedBinding: 1 << 26,
  activeBinding: 1 << 27,
} as const;

/** A double NA as GNU R stores it. */
export const NA_BITS = 0x7ff00000000007a2n;

/** "xdr" is big-endian, and "binary" little-endian. */
export type Encoding = "xdr" | "binary" | "ascii";

export const ENCODING_LETTERS = { xdr: "X", binary: "B", ascii: "A" } as const;

/** The escapes of strings in the ASCII encoding. Other unprintable bytes are written in octal. */
export const ESCAPED = "\n\t\v\b\r\f\x07\\?'\"";
export const ESCAPE_LETTERS = "ntvbrfa\\?'\"";
