/** The four sides of a region, numbered clockwise from 1 at the bottom, and text beside them. */
import type { Label } from "./labels.ts";
import type { Axis, Box, Lettering, Pen } from "./pen.ts";

export const isSide = (side: number): boolean => [1, 2, 3, 4].includes(side);
export const axisAlong = (side: number): Axis => (side % 2 === 1 ? 0 : 1);
export const outwards = (side: number): number => (side <= 2 ? -1 : 1);
export const edgeOf = (region: Box, side: number): number => region[[2, 0, 3, 1][side - 1]];
export const regionOf = (pen: Pen, isOuter: boolean): Box => pen.numbers(isOuter ? "innerBox" : "plotBox");
export const unlessMissing = (value: number | undefined, usual: number): number =>
  value === undefined || Number.isNaN(value) ? usual : value;

/** Whether text runs along a side, under `par(las)`. */
export function isParallel(side: number, las: number): boolean {
  return las === 0 || las === (axisAlong(side) === 0 ? 1 : 3);
}

export interface MarginPlace {
  readonly region: Box;
  readonly side: number;
  /** Lines out from the side. */
  readonly line: number;
  /** Points along it. */
  readonly along: number;
  /** NaN for the usual adjustments. */
  readonly adj: number;
  readonly padj: number;
  readonly las: number;
}

export function writeInMargin(pen: Pen, label: Label, place: MarginPlace, lettering: Lettering): void {
  const { region, side, along } = place;
  const parallel = isParallel(side, place.las);
  const bias = side === 1 || side === 4 ? 1 - pen.number("ylbias") : pen.number("ylbias");
  const line = place.line + (parallel ? bias / pen.number("mex") : 0);
  const away = edgeOf(region, side) + outwards(side) * line * pen.number("line");
  const isLevel = axisAlong(side) === 0;
  const placement = {
    x: isLevel ? along : away,
    y: isLevel ? away : along,
    horizontal: unlessMissing(place.adj, parallel ? 0.5 : Number(side <= 2)),
    vertical: unlessMissing(place.padj, parallel ? 0 : 0.5),
    angle: isLevel === parallel ? 0 : 90,
  };
  pen.write(label, placement, lettering);
}
