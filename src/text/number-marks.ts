// Separators and other finishing touches for numbers that are already text.

export interface Marks {
  big: string;
  bigInterval: number;
  small: string;
  smallInterval: number;
  decimal: string;
  /** The decimal mark that the text has now. */
  inputDecimal: string;
  dropTrailingZeros: boolean;
}

function groupDigits(digits: string, mark: string, interval: number, firstLength: number): string {
  let grouped = digits.slice(0, firstLength);
  for (let start = firstLength; start < digits.length; start += interval) {
    grouped += mark + digits.slice(start, start + interval);
  }
  return grouped;
}

export function addMarks(text: string, marks: Marks): string {
  const point = marks.inputDecimal === "" ? -1 : text.indexOf(marks.inputDecimal);
  let whole = point < 0 ? text : text.slice(0, point);
  let fraction = point < 0 ? "" : text.slice(point + marks.inputDecimal.length);
  const { big, bigInterval, small, smallInterval } = marks;
  if (big !== "" && bigInterval > 0) {
    whole = whole.replace(/\d+/g, (digits) =>
      groupDigits(digits, big, bigInterval, digits.length % bigInterval || bigInterval),
    );
  }
  if (marks.dropTrailingZeros) {
    // GNU R drops an exponent of zero that follows a fraction, but leaves the mantissa alone.
    fraction = fraction.replace(fraction.includes("e") ? /e[+-]0+$/ : /0+$/, "");
    if (fraction === "") return whole;
  }
  if (small !== "" && smallInterval > 0) {
    fraction = fraction.replace(/^\d+/, (digits) => groupDigits(digits, small, smallInterval, smallInterval));
  }
  return point < 0 ? whole : whole + marks.decimal + fraction;
}
