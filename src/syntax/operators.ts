/** How tightly R's operators bind. The parser and the deparser both read these tables. */

export const Precedence = {
  help: 1,
  equals: 2,
  leftAssign: 3,
  rightAssign: 4,
  formula: 5,
  or: 6,
  and: 7,
  not: 8,
  comparison: 9,
  sum: 10,
  product: 11,
  special: 12,
  range: 13,
  sign: 14,
  power: 15,
  postfix: 16,
  namespace: 17,
} as const;

export interface BinaryOperator {
  readonly precedence: number;
  readonly associativity: "left" | "right" | "none";
}

function level(precedence: number, associativity: BinaryOperator["associativity"], ...names: string[]) {
  return names.map((name): [string, BinaryOperator] => [name, { precedence, associativity }]);
}

const SPECIAL: BinaryOperator = { precedence: Precedence.special, associativity: "left" };

export const BINARY_OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map([
  ...level(Precedence.help, "left", "?"),
  ...level(Precedence.equals, "right", "="),
  ...level(Precedence.leftAssign, "right", "<-", "<<-", ":="),
  ...level(Precedence.rightAssign, "left", "->", "->>"),
  ...level(Precedence.formula, "left", "~"),
  ...level(Precedence.or, "left", "|", "||"),
  ...level(Precedence.and, "left", "&", "&&"),
  ...level(Precedence.comparison, "none", "==", "!=", "<", ">", "<=", ">="),
  ...level(Precedence.sum, "left", "+", "-"),
  ...level(Precedence.product, "left", "*", "/"),
  ...level(Precedence.special, "left", "|>"),
  ...level(Precedence.range, "left", ":"),
  ...level(Precedence.power, "right", "^", "**"),
]);

export const UNARY_PRECEDENCES: ReadonlyMap<string, number> = new Map([
  ["?", Precedence.help],
  ["~", Precedence.formula],
  ["!", Precedence.not],
  ["+", Precedence.sign],
  ["-", Precedence.sign],
]);

export function isSpecialOperator(name: string): boolean {
  return name.length >= 2 && name[0] === "%" && name.indexOf("%", 1) === name.length - 1;
}

export function binaryOperator(name: string): BinaryOperator | undefined {
  return isSpecialOperator(name) ? SPECIAL : BINARY_OPERATORS.get(name);
}
