/** Renders pages as PDF 1.4, in the standard fonts that every reader has. */
import { concatenated } from "./bitmaps.ts";
import type { Page, Raster, Sheet } from "./page.ts";
import { colourBytes, pageOperators, type Resources } from "./print-operators.ts";

const [CATALOGUE, PAGE_TREE, RESOURCES, INFORMATION] = [1, 2, 3, 4];
const encoded = (text: string) => new TextEncoder().encode(text);

export class PdfDocument implements Resources {
  /** Those after the four with fixed numbers. */
  private readonly objects: Uint8Array[] = [];
  private readonly pages: number[] = [];
  private readonly fonts = new Set<string>();
  private readonly opacities = new Set<string>();
  private readonly images: string[] = [];

  constructor(
    private readonly title: string,
    private readonly deflate: (bytes: Uint8Array) => Uint8Array,
  ) {}

  font(name: string): string {
    const encoding = name === "Symbol" ? "" : " /Encoding /WinAnsiEncoding";
    this.fonts.add(`/${name} << /Type /Font /Subtype /Type1 /BaseFont /${name}${encoding} >>`);
    return `/${name}`;
  }

  opacity(stroke: number, fill: number): string {
    const name = `/Alpha${stroke}_${fill}`;
    this.opacities.add(`${name} << /CA ${(stroke / 255).toFixed(3)} /ca ${(fill / 255).toFixed(3)} >>`);
    return `${name} gs`;
  }

  image(raster: Raster): string {
    const { columns, rows, smooth, pixels } = raster;
    const form = `/Subtype /Image /Width ${columns} /Height ${rows} /BitsPerComponent 8 /Interpolate ${smooth}`;
    const alphas = pixels.filter((_, index) => index % 4 === 3);
    const mask = this.addStream(`${form} /ColorSpace /DeviceGray`, alphas);
    const image = this.addStream(`${form} /ColorSpace /DeviceRGB /SMask ${mask} 0 R`, colourBytes(raster));
    this.images.push(`/Image${image} ${image} 0 R`);
    return `/Image${image} Do`;
  }

  addPage(page: Page, sheet?: Sheet): void {
    const { width, height } = sheet ?? page;
    const contents = this.addStream("", encoded(pageOperators(page, this, sheet)));
    const links = `/Parent ${PAGE_TREE} 0 R /Resources ${RESOURCES} 0 R /Contents ${contents} 0 R`;
    this.pages.push(this.add(encoded(`<< /Type /Page ${links} /MediaBox [0 0 ${width} ${height}] >>`)));
  }

  bytes(): Uint8Array {
    const parts: Uint8Array[] = [encoded("%PDF-1.4\n")];
    const references = ["0000000000 65535 f \n"];
    let offset = parts[0].length;
    for (const body of [...this.fixedObjects().map(encoded), ...this.objects]) {
      const object = concatenated([encoded(`${references.length} 0 obj\n`), body, encoded("\nendobj\n")]);
      references.push(`${String(offset).padStart(10, "0")} 00000 n \n`);
      parts.push(object);
      offset += object.length;
    }
    const trailer = `<< /Size ${references.length} /Root ${CATALOGUE} 0 R /Info ${INFORMATION} 0 R >>`;
    const index = `xref\n0 ${references.length}\n${references.join("")}`;
    return concatenated([...parts, encoded(`${index}trailer\n${trailer}\nstartxref\n${offset}\n%%EOF\n`)]);
  }

  private fixedObjects(): string[] {
    const dictionary = (entries: Iterable<string>) => `<< ${[...entries].join("\n")} >>`;
    const title = this.title.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
    const kids = this.pages.map((page) => `${page} 0 R`).join(" ");
    return [
      `<< /Type /Catalog /Pages ${PAGE_TREE} 0 R >>`,
      `<< /Type /Pages /Kids [${kids}] /Count ${this.pages.length} >>`,
      dictionary([
        `/Font ${dictionary(this.fonts)}`,
        `/ExtGState ${dictionary(this.opacities)}`,
        `/XObject ${dictionary(this.images)}`,
      ]),
      `<< /Title <feff${title.join("")}> /Producer (Rivet) >>`,
    ];
  }

  private add(body: Uint8Array): number {
    return this.objects.push(body) + INFORMATION;
  }

  private addStream(entries: string, data: Uint8Array): number {
    const packed = this.deflate(data);
    const head = `<< ${entries} /Filter /FlateDecode /Length ${packed.length} >>\nstream\n`;
    return this.add(concatenated([encoded(head), packed, encoded("\nendstream")]));
  }
}
