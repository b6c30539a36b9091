/** Shows the console's plots: in the terminal if it takes images, or else in a page that reloads itself. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Host } from "../../../host/host.ts";
import type { PlotViewer } from "../../../host/plots.ts";
import { writeFile } from "../../../io/paths.ts";

const PAGE_HEAD = `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="1">
<title>Rivet plots</title><style>svg { display: block; margin: auto; width: 95vmin; height: auto }</style>`;
const PAGES_KEPT = 12;
const INLINE_PIXELS = 1008;

export class ConsolePlotViewer implements PlotViewer {
  private readonly pages = new Map<number, string>();
  private path: string | undefined;

  constructor(
    private readonly host: Host,
    private readonly folder: string,
  ) {}

  show(svg: string, page: number): void {
    if (this.pages.get(page) === svg) return;
    this.pages.set(page, svg);
    this.pages.delete(page - PAGES_KEPT);
    const inline = this.path === undefined ? this.inlineImage(svg) : "";
    if (inline) this.host.terminal.write(`${inline}\n`);
    else this.writePage();
  }

  /** Empty if the terminal shows no images. */
  private inlineImage(svg: string): string {
    const library: typeof import("term-img") = process
      .getBuiltinModule("node:module")
      .createRequire(join(this.folder, "rivet.cjs"))("term-img");
    const { images } = this.host;
    if (images === undefined || !("rasterise" in images)) return "";
    return library.default(images.rasterise(svg, INLINE_PIXELS).png(), { height: "60%", fallback: () => "" });
  }

  private writePage(): void {
    const { host } = this;
    if (this.path === undefined) {
      this.path = join(host.files.temporaryDirectory(), "plots.html");
      host.terminal.writeError(`Plots appear at ${pathToFileURL(this.path)}\n`);
    }
    writeFile(
      this.path,
      new TextEncoder().encode(PAGE_HEAD + [...this.pages.values()].reverse().join("")),
      host,
    );
  }
}
