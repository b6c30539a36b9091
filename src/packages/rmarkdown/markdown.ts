/** Markdown to HTML, with the parts of Pandoc's dialect that reports use: maths, captions and attributes. */
import katex from "katex";
import { Marked, type TokenizerAndRendererExtension } from "marked";
import { highlight } from "../../syntax/highlight.ts";

export interface Heading {
  readonly depth: number;
  readonly id: string;
  readonly html: string;
}

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** MathML needs no fonts or styles, so the page stays small. */
const typeset = (formula: string, displayMode: boolean) =>
  katex.renderToString(formula, { displayMode, output: "mathml", throwOnError: false, strict: false });

const MATHS =
  /^(?:\$\$([\s\S]+?)\$\$|\\\[([\s\S]+?)\\\]|(\\begin\{(\w+\*?)\}[\s\S]+?\\end\{\4\})|\$(?!\s)((?:\\.|[^$\\`])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\))/;
const DISPLAYED_MATHS = /^\$\$((?:[^$]|\$(?!\$))+)\$\$ *(?:\n|$)/;

const EXTENSIONS: TokenizerAndRendererExtension[] = [
  {
    name: "maths",
    level: "inline",
    start: (text) => text.match(/\$|\\[[(]|\\begin/)?.index,
    tokenizer(text) {
      const found = MATHS.exec(text);
      if (found === null) return undefined;
      const displayed = found[1] ?? found[2] ?? found[3];
      return { type: "maths", raw: found[0], html: typeset(displayed ?? found[5] ?? found[6], !!displayed) };
    },
    renderer: ({ html }) => html,
  },
  {
    name: "block",
    level: "block",
    start: (text) => text.match(/\n:::/)?.index,
    tokenizer(text) {
      const maths = DISPLAYED_MATHS.exec(text);
      if (maths) return { type: "block", raw: maths[0], html: typeset(maths[1], true) };
      const [raw, classes] = /^:::+ *(.*)(?:\n|$)/.exec(text) ?? [];
      if (raw === undefined) return undefined;
      const names = escapeHtml(classes.replace(/[{}.]/g, ""));
      return { type: "block", raw, html: classes ? `<div class="${names}">` : "</div>" };
    },
    renderer: ({ html }) => html,
  },
];

function codeBlock(text: string, language = ""): string {
  const paint = (piece: string, kind: string) =>
    kind === "plain" ? escapeHtml(piece) : `<span class="${kind}">${escapeHtml(piece)}</span>`;
  const html = /^\{?r\b/i.test(language) ? highlight(text, paint) : escapeHtml(text);
  return `<pre class="${language ? "source" : "output"}"><code>${html}</code></pre>\n`;
}

export class MarkdownConverter {
  readonly headings: Heading[] = [];
  private readonly sectionNumbers: number[] = [];
  private readonly marked: Marked;

  constructor(private readonly numbersSections: boolean) {
    this.marked = new Marked({
      extensions: EXTENSIONS,
      renderer: {
        code: ({ text, lang }) => codeBlock(text, lang),
        heading: ({ text, depth }) => this.heading(text, depth),
        paragraph: ({ text, tokens }) => {
          if (text.startsWith("Table: ")) return `<p class="caption">${this.inline(text.slice(7))}</p>\n`;
          const [image] = tokens;
          if (tokens.length > 1 || image?.type !== "image") return false;
          return `<div class="figure">${this.inline(text)}<p class="caption">${this.inline(image.text)}</p></div>\n`;
        },
      },
    });
  }

  inline(text: string): string {
    return this.marked.parseInline(text, { async: false });
  }

  blocks(text: string): string {
    return this.marked.parse(text, { async: false });
  }

  private heading(written: string, depth: number): string {
    const [, text, attributes = ""] = /^(.*?)\s*(?:\{([#.-][^}]*)\})?$/s.exec(written) ?? [];
    const name = /#([\w-]+)/.exec(attributes)?.[1] ?? text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    const id = this.headings.some((heading) => heading.id === name)
      ? `${name}-${this.headings.length}`
      : name;
    const isNumbered = this.numbersSections && !/^-|unnumbered/.test(attributes);
    if (isNumbered) {
      this.sectionNumbers.length = depth;
      this.sectionNumbers[depth - 1] = (this.sectionNumbers[depth - 1] ?? 0) + 1;
    }
    const html = (isNumbered ? `${this.sectionNumbers.filter(Boolean).join(".")} ` : "") + this.inline(text);
    this.headings.push({ depth, id, html });
    return `<h${depth} id="${id}">${html}</h${depth}>\n`;
  }
}
