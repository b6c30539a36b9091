/** Terms objects: a formula with attributes that list its variables, its terms and how each is coded. */
import { deparse } from "../syntax/deparse.ts";
import { quoteName } from "../syntax/names.ts";
import {
  attributeOf,
  attributesOf,
  box,
  Call,
  type Context,
  callOf,
  characterVector,
  dimnamesOf,
  integer,
  integerVector,
  isCallTo,
  isNumeric,
  listOfType,
  listVector,
  NULL,
  namesAttribute,
  shapeAttributes,
  symbol,
  type Value,
} from "../values/index.ts";
import { DOT, Expansion, type Term, termOf, variablesOf } from "./expansion.ts";
import { spellOutDot, sumOf } from "./rewriting.ts";

export interface TermsOptions {
  /** The columns that `.` may stand for. */
  readonly columns: readonly (string | null)[] | null;
  readonly specials: readonly string[] | undefined;
  readonly keepOrder: boolean;
  readonly simplify: boolean;
  readonly allowDotAsName: boolean;
}

/** How a factor enters a term, as the "factors" attribute records it. */
export const BY_CONTRASTS = 1;
const BY_INDICATORS = 2;

/** A variable as term labels write it. */
function labelOf(variable: Value): string {
  return variable.type === "symbol" ? quoteName(variable.name) : columnNameOf(variable);
}

/** A variable as a model frame names it. */
export function columnNameOf(variable: Value): string {
  return variable.type === "symbol"
    ? variable.name
    : deparse(variable, { keepInteger: false, backtick: true });
}

export function variablesIn(terms: Value, attribute = "variables"): readonly Value[] {
  const list = attributeOf(terms, attribute);
  return list.type === "language" ? list.args : [];
}

export function flagOf(terms: Value, attribute: "response" | "intercept"): boolean {
  const flag = attributeOf(terms, attribute);
  return isNumeric(flag) && Number(flag.at(0)) > 0;
}

export function termLabelsOf(terms: Value): readonly (string | null)[] {
  return dimnamesOf(attributeOf(terms, "factors"), 1) ?? [];
}

export function symbolsIn(expression: Value): Value[] {
  return expression.type === "language" ? expression.args.flatMap(symbolsIn) : [expression];
}

/** The caller adds the environment. */
export function makeTerms(formula: Call, options: TermsOptions, context: Context): Call {
  const right = formula.args.at(-1) ?? NULL;
  const response = formula.args.length > 1 ? formula.args[0] : undefined;
  let dot: Value[] = [];
  const expansion = new Expansion(() => {
    if (options.columns === null)
      return options.allowDotAsName ? null : context.fail("'.' in formula and no 'data' argument");
    dot = otherColumns(options.columns, response, context);
    return dot;
  }, context);
  if (response) expansion.positionOf(response);
  const expanded = expansion.expand(right);
  const { variables, intercept } = expansion;
  const offsets = positionsCalling("offset", variables).filter((position) => position > 0 || !response);
  const offsetTerm = offsets.reduce((all, position) => all | termOf(position), 0n);
  const terms = expanded.filter((term) => (term & offsetTerm) === 0n);
  if (!options.keepOrder) terms.sort((a, b) => variablesOf(a).length - variablesOf(b).length);
  let spelled = dot.length > 0 ? spellOutDot(right, dot) : right;
  if (options.simplify) spelled = simplified([...terms, ...offsets.map(termOf)], variables, intercept);
  const attributes = describeTerms(expansion, terms, offsets, options.specials, formula);
  return new Call(formula.callee, response ? [response, spelled] : [spelled], null, attributes);
}

function otherColumns(
  columns: readonly (string | null)[],
  response: Value | undefined,
  context: Context,
): Value[] {
  const taken = response ? symbolsIn(response) : [];
  const others = columns.map((name) => symbol(name ?? "NA")).filter((column) => !taken.includes(column));
  const repeated = others.find((column, position) => others.indexOf(column) < position);
  if (repeated) context.fail(`duplicated name '${repeated.name}' in data frame using '${DOT.name}'`);
  return others;
}

function positionsCalling(name: string, variables: readonly Value[]): number[] {
  return variables.flatMap((variable, position) => (isCallTo(variable, name) ? [position] : []));
}

function describeTerms(
  { variables, intercept }: Expansion,
  terms: Term[],
  offsets: number[],
  specials: readonly string[] | undefined,
  formula: Call,
) {
  const labels = variables.map(labelOf);
  const members = terms.map(variablesOf);
  const termLabels = characterVector(
    members.map((each) => each.map((position) => labels[position]).join(":")),
  );
  const shape = shapeAttributes(
    [labels.length, terms.length],
    listVector([characterVector(labels), termLabels]),
  );
  const numbered = (positions: number[]) =>
    positions.length > 0 ? integerVector(positions.map((position) => position + 1)) : NULL;
  const specialPositions = specials?.map((name) => numbered(positionsCalling(name, variables)));
  return attributesOf({
    variables: new Call(symbol("list"), variables),
    offset: numbered(offsets),
    factors: integerVector(codings(terms, members, labels.length), terms.length > 0 ? shape : null),
    "term.labels": termLabels,
    specials: specialPositions && listOfType("pairlist", specialPositions, namesAttribute(specials ?? null)),
    order: integerVector(members.map((each) => each.length)),
    intercept: integer(intercept ? 1 : 0),
    response: integer(formula.args.length - 1),
    class: characterVector(["terms", "formula"]),
  });
}

/**
 * Contrasts suffice for a variable when the rest of its term lies within an earlier term (Chambers and Hastie
 * 1992).
 */
function codings(terms: Term[], members: number[][], variableCount: number): Int32Array {
  const codes = new Int32Array(variableCount * terms.length);
  for (const [index, term] of terms.entries()) {
    for (const position of members[index]) {
      const rest = term ^ termOf(position);
      const isSpanned =
        rest === 0n || terms.some((other, earlier) => earlier < index && (other & rest) === rest);
      codes[position + index * variableCount] = isSpanned ? BY_CONTRASTS : BY_INDICATORS;
    }
  }
  return codes;
}

function simplified(terms: Term[], variables: readonly Value[], intercept: boolean): Value {
  const enclosed = (variable: Value) =>
    isCallTo(variable, "|") || isCallTo(variable, "||") ? callOf("(", variable) : variable;
  const written = terms.map((term) =>
    variablesOf(term)
      .map((position) => enclosed(variables[position]))
      .reduce((left, right) => callOf(":", left, right)),
  );
  const sum = written.length > 0 ? sumOf(written) : box(1);
  return intercept ? sum : callOf("-", sum, box(1));
}
