/** Ticks for an axis of any extent. */
import { arg, builtin, invalidArgument, reader } from "../../builtin/index.ts";
import { numbers } from "../../graphics/aesthetics.ts";
import { tickRange, ticksIn } from "../../graphics/ticks.ts";
import { doubleVector, integerVector, namedList } from "../../values/index.ts";

const finiteNumbers = (count: number) =>
  reader((value, name, call) => {
    const read = numbers.read(value, name, call);
    return read.length === count && read.every(Number.isFinite) ? read : call.fail(invalidArgument(name));
  });

export const axisParameters = builtin(".axisPars(usr, log = FALSE, nintLog = 5)", {
  help: "The first and last ticks of an axis, and the number of intervals between.",
  args: { usr: finiteNumbers(2), log: arg.flag, nintLog: arg.count },
  run({ usr, nintLog, log }) {
    const [first, last, intervals] = tickRange(usr[0], usr[1], log, nintLog);
    return namedList({ axp: doubleVector([first, last]), n: integerVector([intervals]) });
  },
});

export const axisTicks = builtin("axisTicks(usr, log, axp = NULL, nint = 5)", {
  help: "Where an axis has its ticks.",
  args: { usr: arg.lazy, log: arg.flag, axp: arg.nullable(finiteNumbers(3)), nint: arg.number },
  run({ usr, log, axp, nint }, call) {
    const [from, to] = axp && !log ? axp : finiteNumbers(2).read(usr.force(), "usr", call);
    const [first, last, intervals] = axp ?? tickRange(from, to, log, Number.isFinite(nint) ? nint : 5);
    return doubleVector(ticksIn(from, to, log, [first, last, intervals], nint));
  },
});
