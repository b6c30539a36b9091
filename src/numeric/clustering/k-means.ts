/** k-means by the algorithms of Lloyd (1982), MacQueen (1967) and Hartigan and Wong (1979). */
import type { Dense } from "../linear/dense.ts";

/** Points and centres are columns. */
export class Partition {
  readonly clusters: Int32Array;
  readonly sizes: Int32Array;
  /** The squared distances to the centres from the point last measured. */
  readonly distances: Float64Array;

  constructor(
    readonly points: Dense,
    readonly centres: Dense,
  ) {
    this.clusters = new Int32Array(points.columns).fill(-1);
    this.sizes = new Int32Array(centres.columns);
    this.distances = new Float64Array(centres.columns);
  }

  /** Two centres at once take little longer than one, since each addition waits for the last. */
  measure(point: number, first: number, second: number): void {
    const { rows: width, values: points } = this.points;
    const centres = this.centres.values;
    const start = point * width;
    const firstStart = first * width;
    const secondStart = second * width;
    let toFirst = 0;
    let toSecond = 0;
    for (let k = 0; k < width; k++) {
      const firstGap = points[start + k] - centres[firstStart + k];
      const secondGap = points[start + k] - centres[secondStart + k];
      toFirst += firstGap * firstGap;
      toSecond += secondGap * secondGap;
    }
    this.distances[first] = toFirst;
    this.distances[second] = toSecond;
  }

  measureAll(point: number): void {
    const last = this.sizes.length - 1;
    for (let cluster = 0; cluster <= last; cluster += 2)
      this.measure(point, cluster, Math.min(cluster + 1, last));
  }

  /** To the point last measured. */
  nearest(excluded = -1): number {
    const { distances } = this;
    let best = 0;
    let least = Infinity;
    for (let cluster = 0; cluster < distances.length; cluster++) {
      if (!(distances[cluster] < least) || cluster === excluded) continue;
      best = cluster;
      least = distances[cluster];
    }
    return best;
  }

  /** Says whether any point changed cluster. */
  assignAll(): boolean {
    let changed = false;
    for (let point = 0; point < this.clusters.length; point++) {
      this.measureAll(point);
      const cluster = this.nearest();
      changed ||= cluster !== this.clusters[point];
      this.clusters[point] = cluster;
    }
    return changed;
  }

  recentre(): void {
    const { rows: width, values } = this.centres;
    values.fill(0);
    this.sizes.fill(0);
    const points = this.points.values;
    for (let point = 0; point < this.clusters.length; point++) {
      const cluster = this.clusters[point];
      this.sizes[cluster]++;
      for (let k = 0; k < width; k++) values[cluster * width + k] += points[point * width + k];
    }
    for (let at = 0; at < values.length; at++) values[at] /= this.sizes[Math.floor(at / width)];
  }

  move(point: number, to: number): void {
    const { rows: width, values } = this.centres;
    const from = this.clusters[point];
    const leaving = this.sizes[from]--;
    const joining = this.sizes[to]++;
    for (let k = 0; k < width; k++) {
      const x = this.points.values[point * width + k];
      values[from * width + k] = (values[from * width + k] * leaving - x) / (leaving - 1);
      values[to * width + k] = (values[to * width + k] * joining + x) / (joining + 1);
    }
    this.clusters[point] = to;
  }

  withinSquares(): Float64Array {
    const totals = new Float64Array(this.sizes.length);
    for (let point = 0; point < this.clusters.length; point++) {
      const cluster = this.clusters[point];
      this.measure(point, cluster, cluster);
      totals[cluster] += this.distances[cluster];
    }
    return totals;
  }
}

/** Each algorithm returns the number of passes, which is one more than `most` if it did not converge. */
export function lloyd(partition: Partition, most: number): number {
  let pass = 1;
  for (; pass <= most && partition.assignAll(); pass++) partition.recentre();
  return pass;
}

export function macQueen(partition: Partition, most: number): number {
  partition.assignAll();
  partition.recentre();
  for (let pass = 1; pass <= most; pass++) {
    let changed = false;
    for (let point = 0; point < partition.clusters.length; point++) {
      partition.measureAll(point);
      const cluster = partition.nearest();
      if (cluster === partition.clusters[point]) continue;
      partition.move(point, cluster);
      changed = true;
    }
    if (!changed) return pass;
  }
  return most + 1;
}

/** Hartigan and Wong's two stages. Time counts visits to points. */
class Transfers {
  private readonly runnersUp: Int32Array;
  private readonly changedAt: Float64Array;
  /** Until which visit of the optimal stage each cluster is in the live set. */
  private readonly liveUntil: Float64Array;
  private optimalVisits = 0;
  private quietVisits = 0;

  /** Gives each point to its nearest centre. */
  constructor(private readonly partition: Partition) {
    const { clusters } = partition;
    this.runnersUp = new Int32Array(clusters.length);
    for (let point = 0; point < clusters.length; point++) {
      partition.measureAll(point);
      clusters[point] = partition.nearest();
      this.runnersUp[point] = partition.nearest(clusters[point]);
    }
    this.changedAt = new Float64Array(partition.sizes.length);
    this.liveUntil = new Float64Array(partition.sizes.length).fill(partition.clusters.length + 1);
  }

  /**
   * How much the sum of squares changes when the point last measured joins a cluster (+1) or leaves it (-1).
   */
  private effect(cluster: number, growth: number): number {
    const size = this.partition.sizes[cluster];
    return this.partition.distances[cluster] * (size / (size + growth));
  }

  private transfer(point: number, from: number, to: number, liveUntil: number): void {
    this.partition.move(point, to);
    this.runnersUp[point] = from;
    this.liveUntil[from] = Math.max(this.liveUntil[from], liveUntil);
    this.liveUntil[to] = Math.max(this.liveUntil[to], liveUntil);
    this.quietVisits = 0;
  }

  /** Offers each point every live cluster. True once a whole round of visits has moved nothing. */
  optimalStage(): boolean {
    const { clusters, sizes } = this.partition;
    for (let point = 0; point < clusters.length; point++) {
      const now = ++this.optimalVisits;
      const from = clusters[point];
      this.quietVisits++;
      if (sizes[from] > 1) {
        this.partition.measureAll(point);
        let to = this.runnersUp[point];
        let least = this.effect(to, 1);
        for (let cluster = 0; cluster < sizes.length; cluster++) {
          if (cluster === from || cluster === this.runnersUp[point]) continue;
          if (now >= this.liveUntil[from] && now >= this.liveUntil[cluster]) continue;
          const cost = this.effect(cluster, 1);
          if (cost < least) to = cluster;
          least = Math.min(least, cost);
        }
        if (least < this.effect(from, -1)) this.transfer(point, from, to, now + clusters.length);
        else this.runnersUp[point] = to;
      }
      if (this.quietVisits === clusters.length) return true;
    }
    return false;
  }

  /** Offers each point only its runner-up, until nothing moves. */
  quickStage(): void {
    const { clusters, sizes } = this.partition;
    const count = clusters.length;
    this.changedAt.fill(0);
    for (let now = 1, lastMove = 0; now - lastMove <= count && now < 50 * count; now++) {
      const point = (now - 1) % count;
      const from = clusters[point];
      const to = this.runnersUp[point];
      if (sizes[from] === 1 || now > count + Math.max(this.changedAt[from], this.changedAt[to])) continue;
      this.partition.measure(point, from, to);
      if (this.effect(to, 1) >= this.effect(from, -1)) continue;
      this.transfer(point, from, to, this.optimalVisits + count + 1);
      lastMove = this.changedAt[from] = this.changedAt[to] = now;
    }
  }
}

export function hartiganWong(partition: Partition, most: number): number {
  const transfers = new Transfers(partition);
  partition.recentre();
  if (partition.sizes.includes(0)) throw new RangeError("empty cluster: try a better set of initial centers");
  let pass = 1;
  for (; pass <= most && !transfers.optimalStage(); pass++) {
    transfers.quickStage();
    if (partition.sizes.length === 2) break;
  }
  partition.recentre();
  return pass;
}
