/** The characters that names stand for in mathematical labels. */

const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma1 sigma tau " +
  "upsilon phi chi psi omega";
const SMALL_ALPHA = 0x3b1;
const CAPITAL_ALPHA = 0x391;

const table = (entries: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(entries));

const NAMED = table({
  theta1: "ϑ",
  vartheta: "ϑ",
  phi1: "ϕ",
  varphi: "ϕ",
  varsigma: "ς",
  omega1: "ϖ",
  Upsilon1: "ϒ",
  infinity: "∞",
  partialdiff: "∂",
  nabla: "∇",
  degree: "°",
  minute: "′",
  second: "″",
  aleph: "ℵ",
  "...": "…",
  ldots: "…",
  cdots: "···",
});

export const INFIX = table({
  "+": "+",
  "-": "−",
  "%+-%": "±",
  "%/%": "÷",
  "%*%": "×",
  "%.%": "·",
  "%intersection%": "∩",
  "%union%": "∪",
  "==": "=",
  "!=": "≠",
  "<": "<",
  "<=": "≤",
  ">": ">",
  ">=": "≥",
  "%~~%": "≈",
  "%=~%": "≅",
  "%==%": "≡",
  "%prop%": "∝",
  "%~%": "~",
  "%subset%": "⊂",
  "%subseteq%": "⊆",
  "%notsubset%": "⊄",
  "%supset%": "⊃",
  "%supseteq%": "⊇",
  "%in%": "∈",
  "%notin%": "∉",
  "%<->%": "↔",
  "%->%": "→",
  "%<-%": "←",
  "%up%": "↑",
  "%down%": "↓",
  "%<=>%": "⇔",
  "%=>%": "⇒",
  "%<=%": "⇐",
  "%dblup%": "⇑",
  "%dbldown%": "⇓",
});

export const LARGE_OPERATORS = table({
  sum: "∑",
  prod: "∏",
  integral: "∫",
  union: "∪",
  intersect: "∩",
  lim: "lim",
  liminf: "lim inf",
  limsup: "lim sup",
  inf: "inf",
  sup: "sup",
  min: "min",
  max: "max",
});

export const DELIMITERS = table({
  ".": "",
  "||": "|",
  lceil: "⌈",
  rceil: "⌉",
  lfloor: "⌊",
  rfloor: "⌋",
  langle: "⟨",
  rangle: "⟩",
});

export function symbolNamed(name: string): string | undefined {
  const index = GREEK_NAMES.split(" ").indexOf(name.charAt(0).toLowerCase() + name.slice(1));
  if (index < 0) return NAMED.get(name);
  return String.fromCharCode((/^[A-Z]/.test(name) ? CAPITAL_ALPHA : SMALL_ALPHA) + index);
}
