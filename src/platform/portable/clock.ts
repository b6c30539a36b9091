/**
 * Seconds since 1970. `Date` has only milliseconds, so the steady timer supplies the finer digits, unless it
 * has fallen out of step, as it does when the computer sleeps.
 */
export function currentSeconds(): number {
  const coarse = Date.now();
  const fine = performance.timeOrigin + performance.now();
  return (Math.abs(fine - coarse) < 1000 ? fine : coarse) / 1000;
}
