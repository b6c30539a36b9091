/** What becomes of a device's pages. */
import { encodeBmp, encodeTiff } from "../drawing/bitmaps.ts";
import { alphaOf, WHITE } from "../drawing/colour.ts";
import { withoutHairlines } from "../drawing/hairlines.ts";
import type { Page, Sheet } from "../drawing/page.ts";
import { PdfDocument } from "../drawing/pdf.ts";
import { renderPostScript } from "../drawing/postscript.ts";
import { renderSvg } from "../drawing/svg.ts";
import { withSwarmsPainted } from "../drawing/swarms.ts";
import type { Host } from "../host/host.ts";
import type { PlotViewer } from "../host/plots.ts";
import { makeDirectories, unlessRefused, writeFile } from "../io/paths.ts";

export interface PageOutput {
  /** Takes a finished page. */
  add(page: Page): void;
  preview?(page: Page): void;
  close?(): void;
}

export const FILE_FORMATS = ["svg", "png", "jpeg", "bmp", "tiff", "pdf", "postscript"] as const;

export interface FileSettings {
  readonly format: (typeof FILE_FORMATS)[number];
  /** Pixels to the inch. */
  readonly resolution: number;
  readonly quality: number;
  readonly title: string;
  /** Without one, the paper is the size of the page. */
  readonly sheet?: Sheet | undefined;
}

const opaque = (page: Page): Page => (alphaOf(page.background) > 0 ? page : { ...page, background: WHITE });

function encodeBitmap(
  page: Page,
  { format, resolution, quality }: FileSettings,
  { images }: Host,
): Uint8Array {
  if (images === undefined) throw new RangeError(`${format} files cannot be made here; use svg() or pdf()`);
  const scale = resolution / 72;
  const simplified = withoutHairlines(withSwarmsPainted(page, scale), scale);
  const picture = format === "png" || format === "tiff" ? simplified : opaque(simplified);
  const bitmap =
    "paint" in images
      ? images.paint(picture, scale)
      : images.rasterise(renderSvg(picture, "px"), Math.round(page.width * scale));
  if (format === "png") return bitmap.png();
  if (format === "jpeg") return images.encodeJpeg(bitmap, quality);
  return format === "bmp" ? encodeBmp(bitmap) : encodeTiff(bitmap, "rasterise" in images);
}

function encode(pages: readonly Page[], settings: FileSettings, host: Host): Uint8Array {
  if (settings.format === "pdf") {
    const document = new PdfDocument(settings.title, (bytes) => host.deflater.deflate(bytes, "zlib", 1));
    for (const page of pages) document.addPage(page, settings.sheet);
    return document.bytes();
  }
  if (settings.format === "postscript")
    return new TextEncoder().encode(renderPostScript(pages, settings.sheet));
  if (settings.format === "svg") return new TextEncoder().encode(renderSvg(pages[0]));
  return encodeBitmap(pages[0], settings, host);
}

function save(path: string, pages: readonly Page[], settings: FileSettings, host: Host): void {
  unlessRefused(
    () => writeFile(path, encode(pages, settings, host), host),
    (reason) => {
      throw new RangeError(`could not open file '${path}': ${reason}`);
    },
  );
}

/** Puts the page's number in place of a C format such as "%03d". */
export function numberedPath(pattern: string, page: number): string {
  return pattern.replace(/%%|%(\d*)d/g, (found, width) =>
    found === "%%" ? "%" : String(page).padStart(Number(width), width.startsWith("0") ? "0" : " "),
  );
}

export function filePerPage(
  pathOf: (page: number) => string,
  settings: FileSettings,
  host: Host,
): PageOutput {
  let count = 0;
  return { add: (page) => save(pathOf(++count), [page], settings, host) };
}

export function singleFile(path: string, settings: FileSettings, host: Host): PageOutput {
  const pages: Page[] = [];
  return { add: (page) => pages.push(page), close: () => save(path, pages, settings, host) };
}

/** The pages of every default device of a session are numbered together, so that none replaces another. */
export class DefaultOutput implements PageOutput {
  private count = 0;
  private readonly paths: string[] = [];
  private readonly viewer: PlotViewer | undefined;

  constructor(private readonly host: Host) {
    this.viewer = host.plots?.viewer;
  }

  add(page: Page): void {
    this.count++;
    if (this.viewer) this.viewer.show(renderSvg(opaque(page)), this.count, true);
    else this.write(page);
  }

  preview(page: Page): void {
    this.viewer?.show(renderSvg(opaque(page)), this.count + 1, false);
  }

  /** Names the files that were written. */
  report(): void {
    const { paths } = this;
    if (paths.length === 0) return;
    const listed = paths.length > 3 ? `${paths[0]} to ${paths.at(-1)}` : paths.join(", ");
    this.host.terminal.writeError(`${paths.length > 1 ? "Plots" : "Plot"} written to ${listed}\n`);
  }

  private write(page: Page): void {
    const { host } = this;
    const { directory, format = "svg" } = host.plots ?? {};
    if (directory) unlessRefused(() => makeDirectories(directory, host), String);
    const path = (directory?.replace(/\/*$/, "/") ?? "") + numberedPath(`Rplot%03d.${format}`, this.count);
    save(path, [opaque(page)], { format, resolution: 144, quality: 75, title: "R Graphics Output" }, host);
    this.paths.push(path);
  }
}
