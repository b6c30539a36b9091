export function dot(length: i32, x: usize, y: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (; length >= 8; length -= 8, x += 64, y += 64) {
    first = multiplyAdd(first, v128.load(x), v128.load(y));
    second = multiplyAdd(second, v128.load(x, 16), v128.load(y, 16));
    third = multiplyAdd(third, v128.load(x, 32), v128.load(y, 32));
    fourth = multiplyAdd(fourth, v128.load(x, 48), v128.load(y, 48));
  }
  let sum = sumOfLanes(f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)));
  for (; length > 0; length--, x += 8, y += 8) sum += load<f64>(x) * load<f64>(y);
  return sum;
}

/** y += factor * x */
export function addScaled(length: i32, factor: f64, x: usize, y: usize): void {
  const factors = f64x2.splat(factor);
  for (; length >= 8; length -= 8, x += 64, y += 64) {
    v128.store(y, multiplyAdd(v128.load(y), factors, v128.load(x)));
    v128.store(y, multiplyAdd(v128.load(y, 16), factors, v128.load(x, 16)), 16);
    v128.store(y, multiplyAdd(v128.load(y, 32), factors, v128.load(x, 32)), 32);
    v128.store(y, multiplyAdd(v128.load(y, 48), factors, v128.load(x, 48)), 48);
  }
  for (; length > 0; length--, x += 8, y += 8) store<f64>(y, load<f64>(y) + factor * load<f64>(x));
}

/** x *= factor */
export function scale(length: i32, factor: f64, x: usize): void {
  const factors = f64x2.splat(factor);
  for (; length >= 2; length -= 2, x += 16) v128.store(x, f64x2.mul(v128.load(x), factors));
  if (length > 0) store<f64>(x, load<f64>(x) * factor);
}

/** y *= x */
export function multiplyElements(length: i32, x: usize, y: usize): void {
  for (; length >= 2; length -= 2, x += 16, y += 16) v128.store(y, f64x2.mul(v128.load(y), v128.load(x)));
  if (length > 0) store<f64>(y, load<f64>(y) * load<f64>(x));
}

/** y = x / y */
export function divideInto(length: i32, x: usize, y: usize): void {
  for (; length >= 2; length -= 2, x += 16, y += 16) v128.store(y, f64x2.div(v128.load(x), v128.load(y)));
  if (length > 0) store<f64>(y, load<f64>(x) / load<f64>(y));
}

@inline
export function multiplyAdd(sum: v128, x: v128, y: v128): v128 {
  return f64x2.add(sum, f64x2.mul(x, y));
}

@inline
export function sumOfLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

@inline
export function storeFour(target: usize, upper: v128, lower: v128): void {
  v128.store(target, upper);
  v128.store(target, lower, 16);
}
