/** Guessing which name was meant. */
import { align } from "./edit-distance.ts";

const UNIT_COSTS = { insertions: 1, deletions: 1, substitutions: 1 };

const folded = (name: string) => name.toLowerCase().replace(/[._ -]/g, "");
const sortedLetters = (name: string) => [...name].sort().join("");

/** Case and separators count for little, and two letters swapped for less than any other slip. */
function distance(typed: string, candidate: string): number {
  const [left, right] = [folded(typed), folded(candidate)];
  if (left === right) return typed.toLowerCase() === candidate.toLowerCase() ? 0.1 : 0.2;
  if (left.length < 3 || Math.abs(left.length - right.length) > 2) return Infinity;
  const { cost } = align(left, right, UNIT_COSTS, false);
  if (cost === 2 && sortedLetters(left) === sortedLetters(right)) return 0.9;
  return cost + (left[0] === right[0] ? 0 : 0.4) + (left.length === right.length ? 0 : 0.05);
}

/** The closest candidate that is close enough and is not the name itself. Earlier ones win ties. */
export function nearestName(typed: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let limit = typed.length > 6 ? 2.3 : 1.5;
  for (const candidate of candidates) {
    const gap = candidate === typed ? Infinity : distance(typed, candidate);
    if (gap < limit) [nearest, limit] = [candidate, gap];
  }
  return nearest;
}
