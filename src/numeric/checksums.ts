/** Cyclic redundancy checks, a byte at a time (Sarwate 1988). */

function tableOf(step: (remainder: number) => number, shift: number): Int32Array {
  return Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte << shift;
    for (let bit = 0; bit < 8; bit++) remainder = step(remainder);
    return remainder;
  });
}

/** The check of zip and xz. */
export function crc32(bytes: Uint8Array): number {
  const table = tableOf((remainder) => (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0), 0);
  let check = -1;
  for (let index = 0; index < bytes.length; index++)
    check = (check >>> 8) ^ table[(check ^ bytes[index]) & 255];
  return ~check >>> 0;
}

/** The same polynomial with the bits in the other order, as bzip2 has it. */
export function bigEndianCrc32(bytes: Uint8Array): number {
  const table = tableOf((remainder) => (remainder << 1) ^ (remainder < 0 ? 0x04c11db7 : 0), 24);
  let check = -1;
  for (let index = 0; index < bytes.length; index++)
    check = (check << 8) ^ table[(check >>> 24) ^ bytes[index]];
  return ~check >>> 0;
}

/** The low 32 bits of ECMA's 64-bit check, which the xz program writes. */
export function crc64LowWord(bytes: Uint8Array): number {
  const [lows, highs] = [new Int32Array(256), new Int32Array(256)];
  for (let byte = 0; byte < 256; byte++) {
    let remainder = BigInt(byte);
    for (let bit = 0; bit < 8; bit++)
      remainder = (remainder >> 1n) ^ (remainder & 1n ? 0xc96c5795d7870f42n : 0n);
    lows[byte] = Number(remainder & 0xffffffffn);
    highs[byte] = Number(remainder >> 32n);
  }
  let low = -1;
  let high = -1;
  for (let index = 0; index < bytes.length; index++) {
    const row = (low ^ bytes[index]) & 255;
    low = ((low >>> 8) | (high << 24)) ^ lows[row];
    high = (high >>> 8) ^ highs[row];
  }
  return ~low >>> 0;
}
