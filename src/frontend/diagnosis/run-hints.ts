/** Plain causes of the errors that running code meets. */
import { nearestName } from "../../text/near-names.ts";
import { isFunction } from "../../values/index.ts";
import type { Surroundings } from "./surroundings.ts";

type Hint = (found: RegExpExecArray, around: Surroundings, callee: string) => string | false | undefined;

const FOREIGN_NAMES = new Map([
  ["true", "TRUE"],
  ["false", "FALSE"],
  ["none", "NULL"],
  ["null", "NULL"],
  ["na", "NA"],
  ["len", "length"],
  ["average", "mean"],
  ["avg", "mean"],
  ["stdev", "sd"],
  ["std", "sd"],
  ["ln", "log"],
]);
const LEADING_PLUS = "The + goes at the end of the line before, not at the start of this one.";

const didYouMean = (name: string | undefined) => name && `Did you mean ${name}?`;

function inPackage(name: string, around: Surroundings): string | undefined {
  const [home] = around.packagesWith(name).filter((each) => !around.isAttached(each));
  return home && `${name} is in the package ${home}; run library(${home}) first.`;
}

function nearColumn(names: readonly string[], around: Surroundings): string | undefined {
  for (const { name: table, columns } of around.tables()) {
    const near = names.map((name) => !columns.includes(name) && nearestName(name, columns)).find(Boolean);
    if (near) return `Did you mean the column ${near} of ${table}?`;
  }
  return undefined;
}

function nearVariable(name: string, around: Surroundings, wantsFunction: boolean): string | undefined {
  const candidates = around.variables().filter((each) => !wantsFunction || around.isFunction(each));
  const attached = nearestName(name, [...candidates, ...around.attachedNames()]);
  // A value is seldom mistaken for one of the thousands of functions, unless only the case is wrong.
  const fits = (near: string) =>
    around.isFunction(near) === wantsFunction || near.toLowerCase() === name.toLowerCase();
  return didYouMean(
    FOREIGN_NAMES.get(name.toLowerCase()) ??
      (attached && fits(attached) ? attached : nearestName(name, candidates)),
  );
}

const missingFunction: Hint = ([, name], around) =>
  around.value(name) === undefined
    ? (inPackage(name, around) ?? nearVariable(name, around, true))
    : `${name} is not a function. Index it with ${name}[...], or multiply with *.`;

const missingObject: Hint = ([, name], around) => {
  const table = around.tables().find(({ columns }) => columns.includes(name));
  if (table && /\bfilter\(/.test(around.code) && !around.isAttached("dplyr"))
    return "This is the filter() of stats; run library(dplyr) first.";
  if (table) return `${name} is a column of ${table.name}; write ${table.name}$${name}.`;
  if (around.code.includes(`install.packages(${name}`)) return `The name needs quotes: "${name}".`;
  return (
    nearColumn([name], around) ??
    inPackage(name, around) ??
    nearVariable(name, around, false) ??
    `Give ${name} a value before this line, or, if it is text, put it in quotes: "${name}".`
  );
};

const missingFile: Hint = (_found, around) => {
  const paths = around.strings().filter((path) => /\.\w+$/.test(path) && !path.includes("://"));
  for (const path of paths) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const [name, files] = [path.slice(folder.length), around.filesIn(folder)];
    if (files.includes(name)) return undefined;
    const near = nearestName(name, files) ?? files.find((file) => file.startsWith(`${name}.`));
    if (near) return didYouMean(`"${folder}${near}"`);
  }
  return paths.length > 0 && `Files are looked for in the working directory, ${around.workingDirectory()}.`;
};

const unusedArgument: Hint = ([, name], around, callee) => {
  const called = around.value(callee);
  const isColumn = around.tables().some(({ columns }) => columns.includes(name));
  if (isColumn || callee.startsWith("["))
    return `Compare with ==, as in ${name} == ...; a single = names an argument.`;
  if (called === undefined || !isFunction(called)) return undefined;
  const { names } = called.formals;
  return didYouMean(nearestName(name, names)) ?? `The arguments of ${callee} are: ${names.join(", ")}.`;
};

const subsetFunction: Hint = (_found, around) => {
  const indexed = Array.from(around.code.matchAll(/([\w.]+)[$[]/g), ([, name]) => name);
  const name = indexed.find((each) => around.isFunction(each));
  return name && `${name} is a function. Call it with ${name}(...), or first give that name to your data.`;
};

const unknownColumns: Hint = (_found, around) =>
  nearColumn(around.strings(), around) ??
  (/\[[^,]*[<>=][^,]*\]/.test(around.code) &&
    "To pick rows, put a comma after the condition: data[condition, ].");

/** The first whose pattern fits the message and that gives a text wins. */
const HINTS: readonly (readonly [RegExp, Hint | string])[] = [
  [
    /unary operator|with a single argument|"e2" is missing/,
    (_found, { code }) => /^\+/m.test(code) && LEADING_PLUS,
  ],
  [/could not find function "(.+)"/, missingFunction],
  [/object '(.+)' not found/, missingObject],
  [
    /no package called ‘(.+)’/,
    ([, name], around) =>
      didYouMean(nearestName(name, around.packageNames())) ??
      `${name} is not built in. If it is written in R alone, install.packages("${name}") installs it.`,
  ],
  [
    /[Cc]olumn `(.+?)` (?:doesn't exist|is not found|not found)/,
    ([, name], around) => nearColumn([name], around),
  ],
  [/undefined columns selected/, unknownColumns],
  [/cannot open|does not exist/, missingFile],
  [/unused arguments? \(([\w.]+) = /, unusedArgument],
  [/object of type '(closure|builtin|special)' is not subsettable/, subsetFunction],
  [
    /\$ operator is invalid for atomic/,
    'Only lists and data frames have $; use x["name"] or, for a matrix, x[, "name"].',
  ],
  [
    /non-numeric argument to/,
    "A value here is not a number, perhaps text; see it with str(), and convert with as.numeric().",
  ],
  [
    /missing value where TRUE\/FALSE/,
    "The condition is NA. Test for missing values with is.na(x), never x == NA.",
  ],
  [
    /the condition has length > 1/,
    "if takes one TRUE or FALSE. Use ifelse() for each element, or any() or all().",
  ],
  [
    /argument is of length zero/,
    "The condition is empty, often because a name after $ is misspelt or an index is 0.",
  ],
  [/argument \d+ is empty/, "There is a comma with nothing after it."],
  [/argument "(.+)" is missing, with no default/, ([, name]) => `Give it in the call, as in ${name} = ....`],
  [
    /incorrect number of dimensions/,
    "A vector takes one index, as in x[1]; a matrix or data frame takes two.",
  ],
  [/subscript out of bounds/, "That position or name is not there; check length(), dim() or names()."],
  [
    /differing number of rows|replacement has \d+ rows?/,
    "Every column of a data frame must have the same length.",
  ],
  [
    /attempt to apply non-function/,
    "Something before a ( is not a function. Multiplying needs a *, as in 2 * (x + 1).",
  ],
  [
    /invalid \(do_set\) left-hand side|target of assignment expands/,
    "Only a name can be assigned to. Compare with ==, and write x < -1 with a space.",
  ],
  [/infinite recursion|C stack usage/, "A function keeps calling itself; it needs a case in which it stops."],
  [/plot\.new has not been called/, "This adds to a plot; start one first, with plot() or hist()."],
];

/** `callee` is the name of the function that failed. */
export function runHint(message: string, around: Surroundings, callee: string): string | undefined {
  for (const [pattern, hint] of HINTS) {
    const found = pattern.exec(message);
    const text = found && (typeof hint === "string" ? hint : hint(found, around, callee));
    if (text) return text;
  }
  return undefined;
}
