/** Expands the right side of a formula into terms, by the algebra of Wilkinson and Rogers (1973). */
import { identical } from "../ops/identical.ts";
import { type Call, type Context, isNumeric, NULL, symbol, type Value } from "../values/index.ts";

/** A set of variables, with one bit for each position in `Expansion.variables`. */
export type Term = bigint;

export const DOT = symbol(".");

export function termOf(variable: number): Term {
  return 1n << BigInt(variable);
}

/** The positions of a term's variables, in order. */
export function variablesOf(term: Term): number[] {
  const positions: number[] = [];
  for (let rest = term, position = 0; rest > 0n; rest >>= 1n, position++)
    if (rest & 1n) positions.push(position);
  return positions;
}

const distinct = (terms: Term[]): Term[] => [...new Set(terms)];
const union = (terms: Term[]): Term => terms.reduce((all, term) => all | term, 0n);
const pairwise = (left: Term[], right: Term[]): Term[] =>
  distinct(left.flatMap((first) => right.map((second) => first | second)));

export class Expansion {
  /** Every variable mentioned, in order of appearance, even if its terms were then removed. */
  readonly variables: Value[] = [];
  intercept = true;
  /** False under an odd number of minus signs, where 1 and 0 exchange their meanings. */
  private adding = true;

  /** `dotVariables` gives what `.` stands for, or null if it is an ordinary name. */
  constructor(
    private readonly dotVariables: () => readonly Value[] | null,
    private readonly context: Context,
  ) {}

  positionOf(variable: Value): number {
    const { variables } = this;
    const known =
      variable.type === "symbol"
        ? variables.indexOf(variable)
        : variables.findIndex((other) => identical(other, variable));
    return known >= 0 ? known : variables.push(variable) - 1;
  }

  expand(expression: Value): Term[] {
    if (expression === NULL) return [];
    if (expression.type === "language") return this.expandCall(expression);
    if (expression.type === "symbol") {
      const variables = (expression === DOT && this.dotVariables()) || [expression];
      return variables.map((variable) => termOf(this.positionOf(variable)));
    }
    const constant = isNumeric(expression) && expression.length === 1 ? Number(expression.at(0) ?? -1) : -1;
    if (constant !== 0 && constant !== 1) {
      this.context.fail(
        expression.type === "character"
          ? "invalid term in model formula"
          : "invalid model formula in ExtractVars",
      );
    }
    this.intercept = this.adding === (constant === 1);
    return [];
  }

  private expandCall(call: Call): Term[] {
    const { args, calleeName } = call;
    switch (calleeName) {
      case "(":
        return this.expand(args[0]);
      case "+":
        return this.sum(call);
      case "-":
        return args.length === 1 ? this.remove([], args[0]) : this.remove(this.expand(args[0]), args[1]);
      case "^":
        return this.power(this.expand(args[0]), args[1]);
      case ":":
      case "*":
      case "/":
      case "%in%":
        return combine(calleeName, this.expand(args[0]), this.expand(args[1] ?? NULL));
      case "~":
        return this.context.fail("invalid model formula");
      default:
        return [termOf(this.positionOf(call))];
    }
  }

  /** A long sum leans left, so it is walked by a loop. */
  private sum(call: Call): Term[] {
    const operands: Value[] = [];
    let rest: Value = call;
    for (; rest.type === "language" && rest.calleeName === "+"; rest = rest.args[0])
      operands.push(rest.args[1] ?? NULL);
    return distinct([rest, ...operands.reverse()].flatMap((operand) => this.expand(operand)));
  }

  private remove(terms: Term[], unwanted: Value): Term[] {
    this.adding = !this.adding;
    const removed = new Set(this.expand(unwanted));
    this.adding = !this.adding;
    return terms.filter((term) => !removed.has(term));
  }

  private power(terms: Term[], exponent: Value): Term[] {
    const times = isNumeric(exponent) ? Math.trunc(Number(exponent.at(0))) : 0;
    if (!(times > 1)) this.context.fail("invalid power in formula");
    let result = terms;
    for (let count = 1; count < Math.min(times, terms.length + 1); count++) result = pairwise(terms, result);
    return result;
  }
}

function combine(operator: ":" | "*" | "/" | "%in%", left: Term[], right: Term[]): Term[] {
  // In GNU R, crossing or nesting with nothing on the left gives nothing.
  if (left.length === 0) return [];
  if (operator === ":") return pairwise(left, right);
  if (operator === "*") return distinct([...left, ...right, ...pairwise(left, right)]);
  if (operator === "%in%") return pairwise(left, [union(right)]);
  return distinct([...left, ...pairwise([union(left)], right)]);
}
