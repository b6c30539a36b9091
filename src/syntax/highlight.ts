/** Colouring code for display. Unlike the lexer, this accepts any text, finished or not. */

const KINDS = {
  comment: /#.*/,
  string: /"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\]|\\[\s\S])*'?/,
  number:
    /(?:0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)[Li]?|(?:TRUE|FALSE|NULL|NA|NaN|Inf)(?![\w.])/,
  keyword: /(?:function|if|else|for|in|while|repeat|break|next)(?![\w.])|<<?-|\|>|%[^%\n]*%/,
  callee: /[A-Za-z.][\w.]*(?=\()/,
  plain: /[A-Za-z.][\w.]*|`[^`]*`|[\s\S]/,
};

export type SpanKind = keyof typeof KINDS;

/** Rewrites each piece of the code. The pieces, joined, are the whole text. */
export function highlight(code: string, paint: (text: string, kind: SpanKind) => string): string {
  const kinds = Object.keys(KINDS) as SpanKind[];
  const pattern = new RegExp(kinds.map((kind) => `(${KINDS[kind].source})`).join("|"), "gu");
  return code.replace(pattern, (text, ...groups) => paint(text, kinds[groups.indexOf(text)]));
}
