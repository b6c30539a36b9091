// Generalised Levenshtein distance (Wagner and Fischer 1974), and its form for substrings (Sellers 1980).

export interface EditCosts {
  insertions: number;
  deletions: number;
  substitutions: number;
}

export interface Alignment {
  cost: number;
  /** M, S, I and D for each match, substitution, insertion and deletion, in order. */
  steps: string;
  /** The part of the target that was matched, in characters; `end` is exclusive. */
  start: number;
  end: number;
}

function extend(from: Alignment, step: string, cost: number, end: number): Alignment {
  return { cost: from.cost + cost, steps: from.steps + step, start: from.start, end };
}

/** The cheapest way to turn `source` into `target`, or if `partial` into any part of it. */
export function align(source: string, target: string, costs: EditCosts, partial: boolean): Alignment {
  const targets = [...target];
  let row = Array.from({ length: targets.length + 1 }, (_, end): Alignment => {
    if (partial) return { cost: 0, steps: "", start: end, end };
    return { cost: end * costs.insertions, steps: "I".repeat(end), start: 0, end };
  });
  for (const character of source) {
    const above = row;
    row = [extend(above[0], "D", costs.deletions, 0)];
    for (let end = 1; end <= targets.length; end++) {
      const inserting = row[end - 1].cost + costs.insertions;
      const deleting = above[end].cost + costs.deletions;
      if (character === targets[end - 1]) row.push(extend(above[end - 1], "M", 0, end));
      else if (above[end - 1].cost + costs.substitutions < Math.min(inserting, deleting)) {
        row.push(extend(above[end - 1], "S", costs.substitutions, end));
      } else if (inserting <= deleting) row.push(extend(row[end - 1], "I", costs.insertions, end));
      else row.push(extend(above[end], "D", costs.deletions, end));
    }
  }
  if (!partial) return row[targets.length];
  return row.reduce((best, each) => (each.cost < best.cost ? each : best));
}
