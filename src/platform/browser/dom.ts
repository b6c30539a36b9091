/** Making elements. Text only ever goes in as text nodes, so no output can become markup. */

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** As an image, an SVG document can run no script. */
export function plotImage(svg: string): HTMLImageElement {
  return element("img", {
    alt: "A plot",
    src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  });
}

/** Adds to the last run of text if that is of the same kind, so that long output stays a few nodes. */
export function appendText(output: HTMLElement, className: string, text: string): void {
  const last = output.lastElementChild;
  if (last?.className === className) last.append(text);
  else output.append(element("span", { className }, text));
}

export function download(name: string, url: string): void {
  element("a", { download: name, href: url }).click();
}
