/** Choosing elements by a condition or by size. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { coerce, commonType, doublesOf } from "../../../ops/coerce.ts";
import { concatenate } from "../../../ops/combine.ts";
import { assignSubset } from "../../../ops/indexing/assign-subset.ts";
import { gather, recycled, zeroBased } from "../../../ops/indexing/gather.ts";
import { countTrue } from "../../../ops/indexing/subscripts.ts";
import { missingFlags } from "../../../ops/missingness.ts";
import { withShapeLast } from "../../../ops/operators/operands.ts";
import { orderRows } from "../../../ops/ordering.ts";
import { convertElements } from "../../../ops/reshaping.ts";
import { inversePermutation } from "../../../tables/grouping.ts";
import {
  type AnyVector,
  type AtomicVector,
  Attributes,
  allocate,
  allocateDoubles,
  allocateIntegers,
  attributeOf,
  box,
  copyDouble,
  doubleVector,
  ENGINE_KEEPS_NA,
  integer,
  integerVector,
  isAtomic,
  isNumeric,
  isObject,
  isVector,
  lengthOf,
  logicalVector,
  NA_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  namesVectorOf,
  setNA,
  type Value,
  withAttributes,
} from "../../../values/index.ts";

function truePositions(flags: Int32Array): Int32Array {
  const positions = allocateIntegers(countTrue(flags));
  for (let index = 0, filled = 0; filled < positions.length; index++) {
    positions[filled] = index + 1;
    filled += flags[index] & 1;
  }
  return positions;
}

export const which = builtin("which(x, arr.ind = FALSE, useNames = TRUE)", {
  help: "The positions of the TRUE elements.",
  args: { x: arg.any, "arr.ind": arg.flag, useNames: arg.flag },
  run({ x, "arr.ind": asCoordinates, useNames }, call) {
    if (x.type !== "logical") return call.fail("argument to 'which' is not logical");
    const positions = truePositions(x.data);
    const dim = attributeOf(x, "dim");
    if (asCoordinates && dim !== NULL) {
      return call.invoke("arrayInd", [integerVector(positions), dim, attributeOf(x, "dimnames"), useNames]);
    }
    const names = namesVectorOf(x);
    return integerVector(
      positions,
      names && Attributes.with(null, "names", gather(names, zeroBased(positions))),
    );
  },
});

/** Negative if there are no numbers. */
function extremePosition(data: Float64Array, sign: number): number {
  let position = -1;
  let best = -Infinity;
  for (let index = 0; index < data.length; index++) {
    const signed = sign * data[index];
    if (signed > best || (position < 0 && signed === best)) {
      best = signed;
      position = index;
    }
  }
  return position;
}

function whichExtreme(name: string, adjective: string, sign: 1 | -1) {
  return builtin(`${name}(x)`, {
    help: `The position of the first ${adjective} element.`,
    args: { x: arg.double },
    run({ x }) {
      const best = extremePosition(x.data, sign);
      if (best < 0) return allocate("integer", 0);
      const names = namesOf(x);
      return names === null ? integer(best + 1) : integerVector([best + 1], namesAttribute([names[best]]));
    },
  });
}

export const whichExtremes = [
  whichExtreme("which.max", "greatest", 1),
  whichExtreme("which.min", "least", -1),
];

function branchOf(value: Value, length: number, call: Invocation): AnyVector {
  if (lengthOf(value) === 0 && value.type === "NULL") call.fail("replacement has length zero");
  const plain = isVector(value) && (isAtomic(value) || !isObject(value));
  return plain ? value : (call.invoke("rep", [value, length], ["", "length.out"]) as AnyVector);
}

/** Where each element comes from, in `yes` and `no` laid end to end. */
function branchPositions(test: Int32Array, yesLength: number, noLength: number): Int32Array {
  const positions = allocateIntegers(test.length);
  for (let index = 0, yes = 0, no = 0; index < test.length; index++) {
    const flag = test[index];
    const otherwise = noLength > 0 ? yesLength + no : -1;
    positions[index] = flag === NA_INTEGER ? -1 : flag === 0 ? otherwise : yesLength > 0 ? yes : -1;
    if (++yes >= yesLength) yes = 0;
    if (++no >= noLength) no = 0;
  }
  return positions;
}

/** Each branch has one element, or one for each test. The loop does not branch on a test that is not NA. */
function chooseDoubles(test: Int32Array, yes: Float64Array, no: Float64Array): Float64Array {
  const result = allocateDoubles(test.length);
  const yesStep = +(yes.length > 1);
  const noStep = +(no.length > 1);
  const choices = new Float64Array(2);
  for (let index = 0; index < test.length; index++) {
    choices[0] = no[index * noStep];
    choices[1] = yes[index * yesStep];
    if (test[index] === NA_INTEGER) setNA(result, index);
    else result[index] = choices[test[index] & 1];
  }
  return result;
}

function choose(test: Int32Array, yes: AnyVector, no: AnyVector, call: Invocation): AnyVector {
  const fits = ({ length }: AnyVector) => length === 1 || length === test.length;
  const givesDoubles = isNumeric(yes) && isNumeric(no) && commonType(yes.type, no.type) === "double";
  if (givesDoubles && fits(yes) && fits(no) && ENGINE_KEEPS_NA)
    return doubleVector(chooseDoubles(test, doublesOf(yes), doublesOf(no)));
  return gather(concatenate([yes, no], call) as AnyVector, branchPositions(test, yes.length, no.length));
}

export const ifelse = builtin("ifelse(test, yes, no)", {
  help: "Choose each element from one of two vectors.",
  args: { test: arg.unboxed, yes: arg.lazy, no: arg.lazy },
  run({ test: condition, yes, no }, call) {
    if (typeof condition === "boolean") {
      const value = (condition ? yes : no).force();
      if (lengthOf(value) === 1 && value.attributes === null && value.type !== "raw") return value;
    }
    const test = coerce(box(condition), "logical", call);
    const branches = [test.data.includes(1) ? yes.force() : null, test.data.includes(0) ? no.force() : null];
    const [ifTrue, ifFalse] = branches.map((value) =>
      value ? branchOf(value, test.length, call) : allocate("logical", 0),
    );
    const result = choose(test.data, ifTrue, ifFalse, call);
    result.attributes = test.attributes;
    if (isAtomic(result) || !test.data.includes(NA_INTEGER)) return result;
    return assignSubset(result, [logicalVector(missingFlags(test))], logicalVector([null]), true, call);
  },
});

/** Lets the recycled `data` compete with the best values so far. */
function keepExtremes(result: Float64Array, data: Float64Array, sign: number, skipMissing: boolean): void {
  for (let index = 0, from = 0; index < result.length; index++) {
    const value = data[from];
    const best = result[index];
    if (value === value && best === best) {
      if (sign * value > sign * best) result[index] = value;
    } else if (skipMissing ? best !== best : value !== value) copyDouble(result, index, data, from);
    if (++from === data.length) from = 0;
  }
}

function extremeDoubles(operands: Float64Array[], length: number, sign: number, skipMissing: boolean) {
  const result = allocateDoubles(length);
  result.set(operands[0].length === length ? operands[0] : recycled(doubleVector(operands[0]), length).data);
  for (let number = 1; number < operands.length; number++)
    keepExtremes(result, operands[number], sign, skipMissing);
  return doubleVector(result);
}

/** Strings compete by their ranks among all the operands. */
function extremeStrings(
  operands: AtomicVector[],
  length: number,
  sign: number,
  skipMissing: boolean,
  call: Invocation,
) {
  const pool = concatenate(
    operands.map((operand) => convertElements(operand, "character", call)),
    call,
  ) as AtomicVector;
  const order = orderRows([pool]);
  const ranks = Float64Array.from(inversePermutation(order), (rank, index) =>
    pool.at(index) === null ? Number.NaN : rank,
  );
  let used = 0;
  const ranked = operands.map(({ length: count }) => {
    used += count;
    return ranks.subarray(used - count, used);
  });
  const winners = extremeDoubles(ranked, length, sign, skipMissing).data;
  return gather(
    pool,
    Int32Array.from(winners, (rank) => order[rank] ?? -1),
  );
}

function parallelExtreme(values: Value[], sign: number, skipMissing: boolean, call: Invocation): AnyVector {
  if (values.length === 0) call.fail("no arguments");
  const operands = values.map((value) => {
    if (value === NULL) return allocate("integer", 0);
    return isNumeric(value) || value.type === "character" ? value : call.fail("invalid input type");
  });
  const type = operands.reduce<AtomicVector["type"]>(
    (common, operand) => commonType(common, operand.type),
    "integer",
  );
  if (operands.some((operand) => operand.length === 0)) return allocate(type, 0);
  const length = operands.reduce((longest, operand) => Math.max(longest, operand.length), 0);
  if (operands.some((operand) => length % operand.length !== 0))
    call.warn("an argument will be fractionally recycled");
  if (!operands.every(isNumeric)) return extremeStrings(operands, length, sign, skipMissing, call);
  return coerce(extremeDoubles(operands.map(doublesOf), length, sign, skipMissing), type, call);
}

function parallelExtremes(name: string, adjective: string, sign: 1 | -1) {
  const args = { dots: arg.dots, "na.rm": arg.flag };
  return [
    builtin(`${name}.int(..., na.rm = FALSE)`, {
      help: `The ${adjective} at each position of plain vectors.`,
      args,
      run: ({ dots, "na.rm": skipMissing }, call) => parallelExtreme(dots.values, sign, skipMissing, call),
    }),
    builtin(`${name}(..., na.rm = FALSE)`, {
      help: `The ${adjective} at each position of several vectors.`,
      args,
      run({ dots: { values }, "na.rm": skipMissing }, call) {
        if (values.some(isObject)) return call.invoke(".parallelExtreme", [sign > 0, skipMissing, ...values]);
        const result = parallelExtreme(values, sign, skipMissing, call);
        const { attributes } = values[0];
        const fitting =
          lengthOf(values[0]) === result.length
            ? attributes
            : attributes?.without("names", "dim", "dimnames");
        return withAttributes(result, fitting ? withShapeLast(fitting) : null);
      },
    }),
  ];
}

export const parallel = [
  ...parallelExtremes("pmax", "greatest", 1),
  ...parallelExtremes("pmin", "least", -1),
];
