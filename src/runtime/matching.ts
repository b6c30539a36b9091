/** Matches arguments to formals: by exact name, then by unique prefix, then by position. */
import type { Formals, Names } from "../values/index.ts";

/** How one pattern of argument names matches one list of formals. */
export interface Plan {
  /** For each formal, the index of its argument, or -1. */
  readonly sources: readonly number[];
  /** The arguments that no formal took, which go to `...` if there is one. */
  readonly leftovers: readonly number[];
  readonly leftoverNames: Names;
  /** Why the match fails, other than by leftovers. */
  readonly conflict: string | null;
  /** A builtin's cache. */
  prepared: unknown;
}

function makePlan(formals: Formals, names: Names, count: number): Plan {
  const sources = formals.names.map(() => -1);
  const used = new Array<boolean>(count).fill(false);
  const beforeDots = formals.dotsIndex < 0 ? sources.length : formals.dotsIndex;
  let conflict: string | null = null;

  const matchByName = (limit: number, matches: (formal: string, name: string) => boolean) => {
    const taken = used.slice();
    for (let formal = 0; formal < limit; formal++) {
      if (sources[formal] >= 0 || formal === formals.dotsIndex) continue;
      names?.forEach((name, index) => {
        if (taken[index] || name === "" || !matches(formals.names[formal], name)) return;
        if (used[index]) conflict ??= `argument ${index + 1} matches multiple formal arguments`;
        if (sources[formal] >= 0) {
          conflict ??= `formal argument "${formals.names[formal]}" matched by multiple actual arguments`;
        }
        sources[formal] = index;
        used[index] = true;
      });
    }
  };
  matchByName(sources.length, (formal, name) => formal === name);
  matchByName(beforeDots, (formal, name) => formal.startsWith(name));

  const leftovers: number[] = [];
  for (let index = 0, formal = 0; index < count; index++) {
    if (used[index]) continue;
    while (formal < beforeDots && sources[formal] >= 0) formal++;
    if (formal < beforeDots && !names?.[index]) sources[formal] = index;
    else leftovers.push(index);
  }
  const leftoverNames = leftovers.map((index) => names?.[index] ?? "");
  return {
    sources,
    leftovers,
    leftoverNames: leftoverNames.some(Boolean) ? leftoverNames : null,
    conflict,
    prepared: null,
  };
}

/** Calls with more arguments are made by `do.call` and seldom repeat. */
const MOST_CACHED_ARGUMENTS = 24;
const MOST_CACHED_PLANS = 256;

export class Matcher {
  private readonly positional: (Plan | undefined)[] = [];
  private readonly byIdentity = new WeakMap<readonly string[], Plan>();
  private readonly bySpelling = new Map<string, Plan>();
  private lastNames: Names = null;
  private lastPlan: Plan | null = null;

  constructor(private readonly formals: Formals) {}

  plan(names: Names, count: number): Plan {
    if (count > MOST_CACHED_ARGUMENTS) return makePlan(this.formals, names, count);
    if (names !== null) {
      if (names !== this.lastNames) this.lastPlan = this.byIdentity.get(names) ?? this.planBySpelling(names);
      this.lastNames = names;
      return this.lastPlan as Plan;
    }
    this.positional[count] ??= makePlan(this.formals, null, count);
    return this.positional[count];
  }

  private planBySpelling(names: readonly string[]): Plan {
    const spelling = names.join("\0");
    const plan = this.bySpelling.get(spelling) ?? makePlan(this.formals, names, names.length);
    if (this.bySpelling.size < MOST_CACHED_PLANS) this.bySpelling.set(spelling, plan);
    this.byIdentity.set(names, plan);
    return plan;
  }
}

export function matcherFor(formals: Formals): Matcher {
  formals.prepared ??= new Matcher(formals);
  return formals.prepared as Matcher;
}
