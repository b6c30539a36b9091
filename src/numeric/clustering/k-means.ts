/** k-means by the algorithms of Lloyd (1982), MacQueen (1967) and Hartigan and Wong (1979). */
import type { Dense } from "../linear/dense.ts";
import { squaredDistance } from "./distances.ts";

/** Points and centres are columns. */
export class Partition {
  readonly clusters: Int32Array;
  readonly sizes: Int32Array;

  constructor(
    readonly points: Dense,
    readonly centres: Dense,
  ) {
    this.clusters = new Int32Array(points.columns).fill(-1);
    this.sizes = new Int32Array(centres.columns);
  }

  distance(point: number, cluster: number): number {
    const width = this.points.rows;
    return squaredDistance(this.points.values, point * width, this.centres.values, cluster * width, width);
  }

  nearest(point: number, excluded = -1): number {
    let best = 0;
    let least = Infinity;
    for (let cluster = 0; cluster < this.sizes.length; cluster++) {
      const distance = this.distance(point, cluster);
      if (!(distance < least) || cluster === excluded) continue;
      best = cluster;
      least = distance;
    }
    return best;
  }

  /** Says whether any point changed cluster. */
  assignAll(): boolean {
    let changed = false;
    for (let point = 0; point < this.clusters.length; point++) {
      const cluster = this.nearest(point);
      changed ||= cluster !== this.clusters[point];
      this.clusters[point] = cluster;
    }
    return changed;
  }

  recentre(): void {
    const { rows: width, values } = this.centres;
    values.fill(0);
    this.sizes.fill(0);
    this.clusters.forEach((cluster, point) => {
      this.sizes[cluster]++;
      for (let k = 0; k < width; k++) values[cluster * width + k] += this.points.values[point * width + k];
    });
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
    for (let point = 0; point < this.clusters.length; point++)
      totals[this.clusters[point]] += this.distance(point, this.clusters[point]);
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
      const cluster = partition.nearest(point);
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

  constructor(private readonly partition: Partition) {
    this.runnersUp = partition.clusters.map((cluster, point) => partition.nearest(point, cluster));
    this.changedAt = new Float64Array(partition.sizes.length);
    this.liveUntil = new Float64Array(partition.sizes.length).fill(partition.clusters.length + 1);
  }

  /** How much the sum of squares changes when a point joins a cluster (+1) or leaves it (-1). */
  private effect(point: number, cluster: number, growth: number): number {
    const size = this.partition.sizes[cluster];
    return this.partition.distance(point, cluster) * (size / (size + growth));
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
        let to = this.runnersUp[point];
        let least = this.effect(point, to, 1);
        for (let cluster = 0; cluster < sizes.length; cluster++) {
          if (cluster === from || cluster === this.runnersUp[point]) continue;
          if (now >= this.liveUntil[from] && now >= this.liveUntil[cluster]) continue;
          const cost = this.effect(point, cluster, 1);
          if (cost < least) [to, least] = [cluster, cost];
        }
        if (least < this.effect(point, from, -1)) this.transfer(point, from, to, now + clusters.length);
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
      if (this.effect(point, to, 1) >= this.effect(point, from, -1)) continue;
      this.transfer(point, from, to, this.optimalVisits + count + 1);
      lastMove = this.changedAt[from] = this.changedAt[to] = now;
    }
  }
}

export function hartiganWong(partition: Partition, most: number): number {
  partition.assignAll();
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
