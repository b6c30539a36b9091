/** Colours in sRGB, and the ways of naming them. */
import { COLOUR_NAMES } from "./colour-names.ts";

/** 0xRRGGBBAA, unsigned. */
export type Colour = number;

export const TRANSPARENT: Colour = 0xffffff00;
export const WHITE: Colour = 0xffffffff;

export const alphaOf = (colour: Colour): number => colour & 255;

export function channelsOf(colour: Colour): [number, number, number, number] {
  return [colour >>> 24, (colour >>> 16) & 255, (colour >>> 8) & 255, colour & 255];
}

/** "#RRGGBB", without the alpha. */
export function hexOf(colour: Colour): string {
  return `#${(colour >>> 8).toString(16).padStart(6, "0").toUpperCase()}`;
}

export function colourNames(): string[] {
  return COLOUR_NAMES.match(/\w+(?=:)/g) ?? [];
}

/** The colour's first name, or else its hexadecimal form. */
export function nameOf(colour: Colour): string {
  const alpha = alphaOf(colour);
  if (alpha === 0) return "transparent";
  const hex = hexOf(colour);
  if (alpha < 255) return hex + alpha.toString(16).padStart(2, "0").toUpperCase();
  return new RegExp(`\\s(\\w+):${hex.slice(1)}`).exec(COLOUR_NAMES)?.[1] ?? hex;
}

export function parseColour(text: string): Colour {
  if (text.startsWith("#")) {
    if (![4, 5, 7, 9].includes(text.length)) throw new RangeError("invalid RGB specification");
    const stray = /[^\da-f]/i.exec(text.slice(1));
    if (stray) throw new RangeError(`invalid hex digit ${stray[0].charCodeAt(0)} in 'color' or 'lty'`);
    const digits = text.length < 7 ? text.slice(1).replace(/./g, "$&$&") : text.slice(1);
    return Number.parseInt(digits.padEnd(8, "F"), 16);
  }
  if (text === "NA" || text === "transparent") return TRANSPARENT;
  const name = text.replaceAll(" ", "").toLowerCase();
  const found = /^\w+$/.test(name) ? new RegExp(`\\s${name}:(\\w+)`).exec(COLOUR_NAMES) : null;
  if (found === null) throw new RangeError(`invalid color name '${text}'`);
  return Number.parseInt(`${found[1]}FF`, 16);
}
