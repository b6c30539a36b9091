/** One web page that needs no other file. */
import { arg, builtin, type Invocation } from "../../builtin/index.ts";
import { unlessRefused } from "../../io/paths.ts";
import { bytesAsCharacters } from "../../text/utf8.ts";
import { escapeHtml, type Heading, MarkdownConverter } from "./markdown.ts";

const STYLE = `
body { max-width: 50rem; margin: 2.5rem auto; padding: 0 1rem; font: 17px/1.55 system-ui, sans-serif; color: #1f2328 }
h1, h2, h3 { line-height: 1.25; margin: 1.6em 0 0.5em }
header h1 { margin: 0 0 0.2em } header p { margin: 0; color: #59636e } header { margin-bottom: 2rem }
a { color: #0550ae } nav a { display: block; text-decoration: none }
code { font: 0.86em/1.45 ui-monospace, Menlo, Consolas, monospace }
pre { padding: 0.7em 1em; border-radius: 6px; overflow-x: auto; line-height: 1.25 }
pre.source, :not(pre) > code { background: #f4f6f8 } pre.output { border: 1px solid #e1e5ea }
.comment { color: #59636e } .string { color: #116329 } .number { color: #0550ae }
.keyword { color: #b3261e } .callee { color: #6639ba }
img { max-width: 100% } .caption { color: #59636e; font-size: 0.9em; margin: 0.4em 0 }
table { border-collapse: collapse; margin: 0.5em 0 1.2em; font-variant-numeric: tabular-nums }
th, td { padding: 0.25em 0.8em; border-bottom: 1px solid #e1e5ea } th { border-color: #1f2328 }
blockquote, [class^="callout"] { margin: 1em 0; padding: 0 1em; border-left: 4px solid #d1d9e0 }
math { font-size: 1.1em } math[display="block"] { margin: 1em 0 }
`;

const IMAGE_TYPES = new Map([
  ["svg", "svg+xml"],
  ["png", "png"],
  ["jpg", "jpeg"],
  ["jpeg", "jpeg"],
  ["gif", "gif"],
  ["webp", "webp"],
]);

function embedImages(html: string, call: Invocation): string {
  return html.replace(/(<img [^>]*?src=")([^"]+)/g, (whole, opening: string, address: string) => {
    const type = IMAGE_TYPES.get(address.replace(/^.*\./, "").toLowerCase());
    if (type === undefined || /^\w{2,}:/.test(address)) return whole;
    const path = address.replace(/(%[\dA-F]{2})+/g, decodeURIComponent).replaceAll("&amp;", "&");
    const bytes = unlessRefused(
      () => call.interpreter.host.files.read(path),
      (reason) => call.fail(`cannot read the image '${path}': ${reason}`),
    );
    return `${opening}data:image/${type};base64,${btoa(bytesAsCharacters(bytes))}`;
  });
}

function contents(headings: readonly Heading[], deepest: number): string {
  const listed = headings.filter(({ depth }) => depth <= deepest);
  const top = Math.min(...listed.map(({ depth }) => depth));
  const links = listed.map(
    ({ depth, id, html }) => `<a href="#${id}" style="margin-left: ${depth - top}em">${html}</a>`,
  );
  return links.length === 0 ? "" : `<nav>${links.join("\n")}</nav>\n`;
}

export const webPage = builtin(".webPage(markdown, title, byline, contents_depth, number_sections)", {
  help: "Turn Markdown into a whole page, with its images inside it.",
  args: {
    markdown: arg.string,
    title: arg.string,
    byline: arg.character,
    contents_depth: arg.count,
    number_sections: arg.flag,
  },
  run({ markdown, title, byline, contents_depth, number_sections }, call) {
    const converter = new MarkdownConverter(number_sections);
    const body = embedImages(converter.blocks(markdown), call);
    const credits = byline.toArray().map((line) => `<p>${converter.inline(line ?? "")}</p>`);
    return `<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>${escapeHtml(title || "Report")}</title>
<style>${STYLE}</style>
${title ? `<header><h1>${converter.inline(title)}</h1>${credits.join("")}</header>` : ""}
${contents(converter.headings, contents_depth)}${body}</html>`;
  },
});
