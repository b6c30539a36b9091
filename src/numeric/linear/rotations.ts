// Plane rotations, and the 2 x 2 problems that they solve outright.
import { UNIT_ROUNDOFF, withSign } from "./dense.ts";

export interface Rotation {
  cosine: number;
  sine: number;
}

/** The rotation that takes (f, g) to (radius, 0), with a cosine that is never negative (Anderson 2017). */
export function givens(f: number, g: number): Rotation & { radius: number } {
  const squares = f * f + g * g;
  if (g === 0) return { cosine: 1, sine: 0, radius: f };
  if (squares < 1e-280 || squares > 1e280) return givensOfExtremes(f, g);
  const radius = f >= 0 ? Math.sqrt(squares) : -Math.sqrt(squares);
  return { cosine: Math.abs(f / radius), sine: g / radius, radius };
}

function givensOfExtremes(f: number, g: number): Rotation & { radius: number } {
  const unit = Math.max(Math.abs(f), Math.abs(g));
  const { cosine, sine, radius } = givens(f / unit, g / unit);
  return { cosine, sine, radius: radius * unit };
}

/** Eigenvalues of [a b; b c], by absolute size. (cosine, sine) is the eigenvector of the larger. */
export function symmetricPair(
  a: number,
  b: number,
  c: number,
): Rotation & { larger: number; smaller: number } {
  const gap = Math.hypot(a - c, 2 * b);
  const larger = (a + c + (a + c < 0 ? -gap : gap)) / 2;
  const [far, near] = Math.abs(a) > Math.abs(c) ? [a, c] : [c, a];
  const smaller = a + c === 0 ? -larger : (far / larger) * near - (b / larger) * b;
  const spread = a >= c ? a - c + gap : a - c - gap;
  let cosine = 1;
  let sine = 0;
  if (Math.abs(spread) > Math.abs(2 * b)) {
    const cotangent = (-2 * b) / spread;
    sine = 1 / Math.sqrt(1 + cotangent * cotangent);
    cosine = cotangent * sine;
  } else if (b !== 0) {
    const tangent = -spread / (2 * b);
    cosine = 1 / Math.sqrt(1 + tangent * tangent);
    sine = tangent * cosine;
  }
  if (a + c >= 0 === a >= c) [cosine, sine] = [-sine, cosine];
  return { larger, smaller, cosine, sine };
}

interface TriangularPair {
  larger: number;
  smaller: number;
  left: Rotation;
  right: Rotation;
}

/** Signed singular values and vectors of [f g; 0 h], for g other than 0 (Bai and Demmel 1993, appendix). */
export function triangularPair(f: number, g: number, h: number): TriangularPair {
  const swapped = Math.abs(h) > Math.abs(f);
  const ordered = swapped ? dominantPair(h, g, f) : dominantPair(f, g, h);
  const left = swapped ? { cosine: ordered.right.sine, sine: ordered.right.cosine } : ordered.left;
  const right = swapped ? { cosine: ordered.left.sine, sine: ordered.left.cosine } : ordered.right;
  // The largest entry of the matrix tells the sign of the larger value most reliably.
  let evidence = swapped ? [right.sine, left.sine, h] : [right.cosine, left.cosine, f];
  if (Math.abs(g) > Math.abs(evidence[2])) evidence = [right.sine, left.cosine, g];
  const sign = evidence.reduce((product, factor) => product * withSign(1, factor), 1);
  const smaller = withSign(ordered.smaller, sign * withSign(1, f) * withSign(1, h));
  return { larger: sign * ordered.larger, smaller, left, right };
}

/** The unsigned case with |f| >= |h|. */
function dominantPair(f: number, g: number, h: number): TriangularPair {
  if (Math.abs(f / g) < UNIT_ROUNDOFF) {
    const left = { cosine: 1, sine: h / g };
    return { larger: Math.abs(g), smaller: Math.abs((f / g) * h), left, right: { cosine: f / g, sine: 1 } };
  }
  const gap = (Math.abs(f) - Math.abs(h)) / Math.abs(f);
  const ratio = g / f;
  const outer = Math.hypot(2 - gap, ratio);
  const inner = Math.hypot(gap, ratio);
  const growth = (outer + inner) / 2;
  const tangent = (ratio / (outer + 2 - gap) + ratio / (inner + gap)) * (1 + growth);
  const length = Math.sqrt(tangent * tangent + 4);
  const right = { cosine: 2 / length, sine: tangent / length };
  const left = {
    cosine: (right.cosine + right.sine * ratio) / growth,
    sine: ((h / f) * right.sine) / growth,
  };
  return { larger: Math.abs(f) * growth, smaller: Math.abs(h) / growth, left, right };
}
