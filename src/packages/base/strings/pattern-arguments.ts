// What the functions that take a regular expression have in common.

import {
  arg,
  characterOf,
  type Invocation,
  invalidArgument,
  type ReadBy,
  reader,
  stateKey,
} from "../../../builtin/index.ts";
import { Memo } from "../../../text/memo.ts";
import { compilePattern, type Pattern } from "../../../text/regex/pattern.ts";
import { type Dialect, RegexSyntaxError } from "../../../text/regex/tree.ts";
import { readFromBytes, spellInBytes } from "../../../text/utf8.ts";
import { box } from "../../../values/index.ts";

/** The first string, which may be NA. */
export const firstString = reader((value, name, call): string | null => {
  if (typeof value === "string") return value;
  const strings = characterOf(box(value), call);
  if (strings.length === 0) call.fail(invalidArgument(name));
  if (strings.length > 1)
    call.warn(`argument '${name}' has length > 1 and only the first element will be used`);
  return strings.data[0];
});

export const optionReaders = { "ignore.case": arg.flag, perl: arg.flag, fixed: arg.flag, useBytes: arg.flag };
export const OPTION_FORMALS = "ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE";

export type PatternOptions = Partial<ReadBy<typeof optionReaders>>;

export function dialectOf({ fixed, perl }: PatternOptions): Dialect {
  return fixed ? "fixed" : perl ? "perl" : "posix";
}

/** With `useBytes`, matching sees one character for each byte. */
export function toSubject(text: string, { useBytes }: PatternOptions): string {
  return useBytes ? spellInBytes(text) : text;
}

export function fromSubject(text: string, { useBytes }: PatternOptions): string {
  return useBytes ? readFromBytes(text) : text;
}

function compileOrFail(source: string, dialect: Dialect, ignoreCase: boolean, call: Invocation): Pattern {
  try {
    return compilePattern(source, dialect, ignoreCase);
  } catch (thrown) {
    const invalid = `invalid regular expression '${source}'`;
    if (thrown instanceof SyntaxError) return call.fail(invalid);
    if (!(thrown instanceof RegexSyntaxError)) throw thrown;
    if (dialect === "perl") {
      call.warn(`PCRE pattern compilation error\n\t'${thrown.reason}'\n\tat '${thrown.rest}'`);
      return call.fail(invalid);
    }
    call.warn(`TRE pattern compilation error '${thrown.reason}'`);
    return call.fail(`${invalid}, reason '${thrown.reason}'`);
  }
}

/** One cache for each dialect, with and without regard to case. */
const compiled = stateKey(() => Array.from({ length: 6 }, () => new Memo<Pattern>()));

export function patternFor(source: string, options: PatternOptions, call: Invocation): Pattern {
  const { fixed, perl, "ignore.case": ignoreCase = false } = options;
  if (fixed && ignoreCase) call.warn("argument 'ignore.case = TRUE' will be ignored");
  if (fixed && perl) call.warn("argument 'perl = TRUE' will be ignored");
  const cache = call.state(compiled)[(fixed ? 0 : perl ? 2 : 4) + Number(ignoreCase)];
  return cache.get(toSubject(source, options), (text) =>
    compileOrFail(text, dialectOf(options), ignoreCase, call),
  );
}
