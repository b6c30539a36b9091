/** Bitmaps in a browser. Decoding SVG is asynchronous there, so the page itself is painted on a canvas. */

import { encode } from "jpeg-js";
import { encodePng } from "../../drawing/bitmaps.ts";
import { alphaOf, type Colour, hexOf } from "../../drawing/colour.ts";
import { CSS_FAMILIES } from "../../drawing/font-families.ts";
import type { Bitmap, Circle, Clip, Page, Path, Raster, Text } from "../../drawing/page.ts";

type Pen = OffscreenCanvasRenderingContext2D;

const ink = (colour: Colour) => hexOf(colour) + alphaOf(colour).toString(16).padStart(2, "0");

function penFor(columns: number, rows: number): Pen {
  const pen = new OffscreenCanvas(Math.max(1, columns), Math.max(1, rows)).getContext("2d");
  if (pen === null) throw new RangeError("the picture is too large for this browser");
  return pen;
}

function paintOutline(pen: Pen, shape: Path | Circle): void {
  pen.beginPath();
  if (shape.kind === "circle") pen.arc(shape.x, shape.y, Math.abs(shape.radius), 0, 2 * Math.PI);
  else
    for (const piece of shape.pieces) {
      pen.moveTo(piece[0], piece[1]);
      for (let index = 2; index < piece.length; index += 2) pen.lineTo(piece[index], piece[index + 1]);
      if (shape.rule !== null) pen.closePath();
    }
  const { fill, stroke, width, dashes, cap, join, mitreLimit } = shape.style;
  pen.fillStyle = ink(fill);
  pen.fill(shape.kind === "path" && shape.rule === "evenodd" ? "evenodd" : "nonzero");
  pen.strokeStyle = ink(stroke);
  pen.lineWidth = width;
  pen.lineCap = cap;
  pen.lineJoin = join;
  pen.miterLimit = mitreLimit;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** Text and pixels are laid out downwards from their own origin. */
function paintUpright(pen: Pen, shape: Text | Raster): void {
  pen.save();
  pen.translate(shape.x, shape.y);
  pen.rotate((shape.angle * Math.PI) / 180);
  pen.scale(1, -1);
  if (shape.kind === "text") {
    const { italic, bold, size, family } = shape.font;
    pen.font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${CSS_FAMILIES[family]}`;
    pen.fillStyle = ink(shape.colour);
    pen.fillText(shape.text, -shape.anchor * pen.measureText(shape.text).width, 0);
  } else {
    const source = penFor(shape.columns, shape.rows);
    source.putImageData(new ImageData(new Uint8ClampedArray(shape.pixels), shape.columns), 0, 0);
    pen.imageSmoothingEnabled = shape.smooth;
    pen.scale(shape.width, shape.height);
    pen.drawImage(source.canvas, 0, -1, 1, 1);
  }
  pen.restore();
}

function replaceClip(pen: Pen, { x, y, width, height }: Clip): void {
  pen.restore();
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
}

export function paint({ width, height, background, shapes }: Page, scale: number) {
  const pen = penFor(Math.round(width * scale), Math.round(height * scale));
  const { width: columns, height: rows } = pen.canvas;
  pen.setTransform(scale, 0, 0, -scale, 0, rows);
  pen.fillStyle = ink(background);
  pen.fillRect(0, 0, width, height);
  pen.save();
  for (const shape of shapes) {
    if (shape.kind === "clip") replaceClip(pen, shape);
    else if (shape.kind === "text" || shape.kind === "raster") paintUpright(pen, shape);
    else paintOutline(pen, shape);
  }
  const bitmap = { columns, rows, pixels: new Uint8Array(pen.getImageData(0, 0, columns, rows).data) };
  return { ...bitmap, png: () => encodePng(bitmap) };
}

export function encodeJpeg({ columns, rows, pixels }: Bitmap, quality: number): Uint8Array {
  return encode({ width: columns, height: rows, data: pixels }, quality).data;
}
