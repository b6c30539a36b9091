/** What decides how values print. */
import { type Context, isNumeric } from "../values/index.ts";

export interface NumberStyle {
  digits: number;
  /** How many columns wider fixed notation may be before scientific notation is used. */
  scipen: number;
  decimalMark: string;
  leastDecimals: number;
}

export interface PrintSettings extends NumberStyle {
  width: number;
  /** The most elements to show. */
  max: number;
  /** Spaces between columns. */
  gap: number;
  quote: boolean;
  /** Whether strings are aligned to the right. */
  right: boolean;
  /** What stands for NA, or null for R's own "NA" and "<NA>". */
  missing: string | null;
  useSource: boolean;
}

export function numberOption(context: Context, name: string, fallback: number): number {
  const option = context.option(name);
  return isNumeric(option) && option.length > 0 ? Math.trunc(Number(option.at(0) ?? fallback)) : fallback;
}

export function decimalMarkOption(context: Context): string {
  const option = context.option("OutDec");
  return (option.type === "character" ? option.data[0] : null) ?? ".";
}

/** The settings that `options()` gives. */
export function currentSettings(context: Context): PrintSettings {
  return {
    digits: Math.max(numberOption(context, "digits", 7), 1),
    scipen: numberOption(context, "scipen", 0),
    decimalMark: decimalMarkOption(context),
    leastDecimals: 0,
    width: numberOption(context, "width", 80),
    max: numberOption(context, "max.print", 99999),
    gap: 1,
    quote: true,
    right: false,
    missing: null,
    useSource: true,
  };
}
