/**
 * Paints long runs of small shapes, such as the symbols of a large scatter plot, into one raster. A general
 * rasteriser spends far longer on outlining each than on its few pixels. Here the share of a pixel that is
 * covered is judged from its centre's distance to the shape's edge.
 */
import { alphaOf, type Colour } from "./colour.ts";
import { type Circle, isCell, type Page, type Path, type Raster, type Shape } from "./page.ts";

const FEWEST_SHAPES = 1000;
/** Passing on this many pixels costs about as much as passing on one shape. */
const PIXELS_PER_SHAPE = 200;
/** In points. */
const LONGEST_REACH = 24;
const MOST_CORNERS = 4;

function isSmall(shape: Shape): shape is Circle | Path {
  if (shape.kind !== "circle" && shape.kind !== "path") return false;
  const { dashes, cap, join } = shape.style;
  if (dashes.length > 0) return false;
  if (shape.kind === "circle") return shape.radius <= LONGEST_REACH;
  const piece = shape.pieces[0];
  if (shape.pieces.length !== 1 || piece.length > 2 * MOST_CORNERS) return false;
  if (alphaOf(shape.style.stroke) > 0 && (cap !== "round" || join !== "round")) return false;
  return piece.every((value, index) => Math.abs(value - piece[index % 2]) <= LONGEST_REACH);
}

/** The distance from a point to an outline, negative inside a closed one. */
function distanceTo(piece: readonly number[], isClosed: boolean, x: number, y: number): number {
  let nearest = Infinity;
  let isInside = false;
  for (let to = isClosed ? 0 : 2; to < piece.length; to += 2) {
    const from = (to === 0 ? piece.length : to) - 2;
    const run = piece[to] - piece[from];
    const rise = piece[to + 1] - piece[from + 1];
    const across = x - piece[from];
    const up = y - piece[from + 1];
    const projection = across * run + up * rise;
    const squaredLength = run * run + rise * rise;
    const share = projection <= 0 ? 0 : projection >= squaredLength ? 1 : projection / squaredLength;
    const square = (across - share * run) ** 2 + (up - share * rise) ** 2;
    if (square < nearest) nearest = square;
    if (up < 0 !== y < piece[to + 1] && across < (run * up) / rise) isInside = !isInside;
  }
  return isClosed && isInside ? -Math.sqrt(nearest) : Math.sqrt(nearest);
}

class Layer {
  /** Red, green and blue multiplied by alpha, then alpha, which runs to 1. */
  private readonly channels: Float32Array;
  private readonly columns: number;
  private readonly rows: number;

  constructor(
    page: Page,
    private readonly scale: number,
  ) {
    this.columns = Math.max(1, Math.round(page.width * scale));
    this.rows = Math.max(1, Math.round(page.height * scale));
    this.channels = new Float32Array(4 * this.columns * this.rows);
  }

  addCircle({ x, y, radius, style }: Circle): void {
    const { scale, columns, rows } = this;
    const half = (style.width * scale) / 2;
    const centreX = x * scale - 0.5;
    const centreY = rows - y * scale - 0.5;
    const edge = radius * scale;
    const reach = edge + half + 0.5;
    const lastRow = Math.min(centreY + reach, rows - 1);
    const lastColumn = Math.min(centreX + reach, columns - 1);
    for (let row = Math.max(0, Math.ceil(centreY - reach)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(centreX - reach)); column <= lastColumn; column++) {
        const distance = Math.sqrt((column - centreX) ** 2 + (row - centreY) ** 2) - edge;
        this.shade(4 * (row * columns + column), distance, half, style.fill, style.stroke);
      }
    }
  }

  addPath(path: Path): void {
    const { scale, columns, rows } = this;
    const { width, fill, stroke } = path.style;
    const half = (width * scale) / 2;
    const corners = path.pieces[0];
    const isSharp = isCell(path);
    let left = Infinity;
    let right = -Infinity;
    let top = Infinity;
    let bottom = -Infinity;
    for (let index = 0; index < corners.length; index += 2) {
      left = Math.min(left, corners[index] * scale - 0.5);
      right = Math.max(right, corners[index] * scale - 0.5);
      top = Math.min(top, rows - corners[index + 1] * scale - 0.5);
      bottom = Math.max(bottom, rows - corners[index + 1] * scale - 0.5);
    }
    const reach = isSharp ? 0 : half + 0.5;
    const lastRow = Math.min(bottom + reach, rows - 1);
    const lastColumn = Math.min(right + reach, columns - 1);
    for (let row = Math.max(0, Math.ceil(top - reach)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(left - reach)); column <= lastColumn; column++) {
        const x = (column + 0.5) / scale;
        const y = (rows - row - 0.5) / scale;
        const distance = isSharp ? -1 : scale * distanceTo(corners, path.rule !== null, x, y);
        this.shade(4 * (row * columns + column), distance, half, fill, stroke);
      }
    }
  }

  raster(): Raster {
    const { channels, columns, rows, scale } = this;
    const pixels = new Uint8Array(channels.length);
    for (let offset = 0; offset < pixels.length; offset += 4) {
      const alpha = channels[offset + 3];
      if (alpha === 0) continue;
      for (let index = offset; index < offset + 3; index++) pixels[index] = channels[index] / alpha + 0.5;
      pixels[offset + 3] = 255 * alpha + 0.5;
    }
    const place = { x: 0, y: 0, width: columns / scale, height: rows / scale, angle: 0 };
    return { kind: "raster", ...place, columns, rows, pixels, smooth: false };
  }

  /** Paints a pixel at `distance` outside an edge, whose line reaches `half` to either side. */
  private shade(offset: number, distance: number, half: number, fill: Colour, stroke: Colour): void {
    if (alphaOf(fill) > 0 && distance < 0.5) this.blend(offset, fill, Math.min(0.5 - distance, 1));
    const beyond = Math.abs(distance) - half;
    if (alphaOf(stroke) > 0 && beyond < 0.5) this.blend(offset, stroke, Math.min(0.5 - beyond, 2 * half, 1));
  }

  private blend(offset: number, colour: Colour, coverage: number): void {
    const { channels } = this;
    const alpha = (coverage * alphaOf(colour)) / 255;
    channels[offset] += alpha * ((colour >>> 24) - channels[offset]);
    channels[offset + 1] += alpha * (((colour >>> 16) & 255) - channels[offset + 1]);
    channels[offset + 2] += alpha * (((colour >>> 8) & 255) - channels[offset + 2]);
    channels[offset + 3] += alpha * (1 - channels[offset + 3]);
  }
}

/** The page as it will look at `scale` pixels to the point, with its swarms already painted. */
export function withSwarmsPainted(page: Page, scale: number): Page {
  const fewest = Math.max(FEWEST_SHAPES, (page.width * page.height * scale ** 2) / PIXELS_PER_SHAPE);
  const shapes: Shape[] = [];
  let swarm: (Circle | Path)[] = [];
  const endSwarm = () => {
    if (swarm.length < fewest) for (const shape of swarm) shapes.push(shape);
    else {
      const layer = new Layer(page, scale);
      for (const shape of swarm) {
        if (shape.kind === "circle") layer.addCircle(shape);
        else layer.addPath(shape);
      }
      shapes.push(layer.raster());
    }
    swarm = [];
  };
  for (const shape of page.shapes) {
    if (isSmall(shape)) swarm.push(shape);
    else {
      endSwarm();
      shapes.push(shape);
    }
  }
  endSwarm();
  return { ...page, shapes };
}
