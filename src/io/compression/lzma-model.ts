/**
 * LZMA's model of literals and matches (Pavlov's specification). One description serves both directions:
 * each method takes the value to encode, which a decoder ignores, and returns the value coded.
 */
import { EVEN_ODDS, type RangeCoder } from "./range-coder.ts";

export const SHORTEST_MATCH = 2;
export const LONGEST_MATCH = 273;
/** Three bits of literal context, none of literal position and two of position: what xz uses. */
export const USUAL_PROPERTIES = 93;
/** States from this one on follow a match. */
const AFTER_MATCH = 7;
const LENGTH_MODEL_SIZE = 2 + 2 * 16 * 8 + 256;

function model(size: number): Uint16Array {
  return new Uint16Array(size).fill(EVEN_ODDS);
}

export class LzmaModel {
  /** The last four distances, less one, latest first. */
  readonly distances = [0, 0, 0, 0];
  private state = 0;
  private readonly contextBits: number;
  private readonly literalMask: number;
  private readonly positionMask: number;
  private readonly literals: Uint16Array;
  private readonly isMatch = model(12 * 16);
  private readonly isLongRepeat = model(12 * 16);
  private readonly repeatChoices = model(12 * 4);
  private readonly matchLengths = model(LENGTH_MODEL_SIZE);
  private readonly repeatLengths = model(LENGTH_MODEL_SIZE);
  private readonly slots = model(4 * 64);
  private readonly nearBits = model(128);
  private readonly lowBits = model(16);

  constructor(
    public coder: RangeCoder,
    properties: number,
  ) {
    this.contextBits = properties % 9;
    this.literalMask = (1 << (Math.floor(properties / 9) % 5)) - 1;
    this.positionMask = (1 << Math.floor(properties / 45)) - 1;
    this.literals = model((0x300 * (this.literalMask + 1)) << this.contextBits);
  }

  beginsMatch(position: number, bit = 0): number {
    return this.coder.bit(this.isMatch, 16 * this.state + (position & this.positionMask), bit);
  }

  /** The byte at `offset` of `data`, which is at `position` in its block. */
  literal(data: Uint8Array, offset: number, position: number, byte = 0): number {
    const { coder, literals, state, contextBits } = this;
    const previous = position === 0 ? 0 : data[offset - 1];
    const base = 0x300 * (((position & this.literalMask) << contextBits) + (previous >> (8 - contextBits)));
    let expected = state >= AFTER_MATCH ? data[offset - this.distances[0] - 1] : -1;
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      const bit = coder.bit(
        literals,
        base + (expected < 0 ? 0 : (1 + expectedBit) << 8) + node,
        (byte >> shift) & 1,
      );
      if (bit !== expectedBit) expected = -1;
      node = 2 * node + bit;
    }
    this.state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    return node & 255;
  }

  /** Returns the length, and leaves the distance first in `distances`. */
  match(position: number, length = SHORTEST_MATCH, distance = 0): number {
    const { coder, distances, repeatChoices, state } = this;
    const phase = position & this.positionMask;
    const wanted = distances.indexOf(distance) + 1;
    let choice = 0;
    while (choice < 4 && coder.bit(repeatChoices, 4 * state + choice, choice < wanted ? 1 : 0)) choice++;
    if (choice === 1 && !coder.bit(this.isLongRepeat, 16 * state + phase, 1)) {
      this.state = state < AFTER_MATCH ? 9 : 11;
      return 1;
    }
    const extra = this.length(
      choice ? this.repeatLengths : this.matchLengths,
      phase,
      length - SHORTEST_MATCH,
    );
    const coded = choice ? distances[choice - 1] : this.distance(extra, distance);
    for (let index = choice ? choice - 1 : 3; index > 0; index--) distances[index] = distances[index - 1];
    distances[0] = coded;
    this.state = (state < AFTER_MATCH ? 7 : 10) + (choice ? 1 : 0);
    return extra + SHORTEST_MATCH;
  }

  private length(lengths: Uint16Array, phase: number, value: number): number {
    if (!this.coder.bit(lengths, 0, value >= 8 ? 1 : 0))
      return this.highFirst(lengths, 2 + 8 * phase, 3, value);
    if (!this.coder.bit(lengths, 1, value >= 16 ? 1 : 0))
      return 8 + this.highFirst(lengths, 130 + 8 * phase, 3, value - 8);
    return 16 + this.highFirst(lengths, 258, 8, value - 16);
  }

  /** A slot gives the number of bits and the top two; the rest follow. */
  private distance(lengthExtra: number, value: number): number {
    const top = 31 - Math.clz32(value);
    const wanted = value < 4 ? value : 2 * top + ((value >>> (top - 1)) & 1);
    const slot = this.highFirst(this.slots, 64 * Math.min(lengthExtra, 3), 6, wanted);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    let distance = (2 + (slot & 1)) * 2 ** count;
    if (slot < 14) return distance + this.lowFirst(this.nearBits, distance - slot, count, value);
    for (let shift = count - 1; shift >= 4; shift--)
      distance += this.coder.evenBit((value >>> shift) & 1) << shift;
    return distance + this.lowFirst(this.lowBits, 0, 4, value);
  }

  private highFirst(tree: Uint16Array, base: number, count: number, value: number): number {
    let node = 1;
    for (let shift = count - 1; shift >= 0; shift--)
      node = 2 * node + this.coder.bit(tree, base + node, (value >> shift) & 1);
    return node - (1 << count);
  }

  private lowFirst(tree: Uint16Array, base: number, count: number, value: number): number {
    let coded = 0;
    for (let shift = 0, node = 1; shift < count; shift++) {
      const bit = this.coder.bit(tree, base + node, (value >> shift) & 1);
      node = 2 * node + bit;
      coded |= bit << shift;
    }
    return coded;
  }
}
