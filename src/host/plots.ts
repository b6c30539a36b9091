/** Where plots go when a script opens no device of its own, and how pictures become pixels. */
import type { Bitmap, Page } from "../drawing/page.ts";

export interface PlotViewer {
  /**
   * Gets a page of the default device as SVG, numbered from 1. An unfinished page is sent after each console
   * command that changed it. Every page is sent once as finished: when the next begins or the device closes.
   */
  show(svg: string, page: number, isFinished: boolean): void;
}

export const PLOT_FORMATS = ["svg", "png", "pdf"] as const;

export interface PlotSettings {
  /** With a viewer, the default device writes no files. */
  readonly viewer?: PlotViewer;
  readonly directory?: string;
  readonly format?: (typeof PLOT_FORMATS)[number];
}

export type Painting = Bitmap & { png(): Uint8Array };

interface SvgRasteriser {
  /** Paints SVG at `width` pixels. The colours of the result are multiplied by their alpha. */
  rasterise(svg: string, width: number): Painting;
}

interface PagePainter {
  /** Paints at `scale` pixels to the point. The colours of the result are not multiplied by their alpha. */
  paint(page: Page, scale: number): Painting;
}

export type Images = (SvgRasteriser | PagePainter) & {
  encodeJpeg(bitmap: Bitmap, quality: number): Uint8Array;
};
