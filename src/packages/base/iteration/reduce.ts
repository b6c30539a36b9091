/** Folding a vector into one value. */
import { arg, builtin } from "../../../builtin/index.ts";
import { RepeatedCall, repeatedCallOf } from "../../../builtin/repeated-call.ts";
import { itemAt } from "../../../runtime/tree/loops.ts";
import { callOf, lengthOf, listVector, NO_DOTS, NULL, share, symbol } from "../../../values/index.ts";
import { elementsOf, listOfResults } from "./mapping.ts";

const SO_FAR = symbol("init");
const NEXT = callOf("[[", symbol("x"), symbol("i"));
const FROM_LEFT = repeatedCallOf("f", [SO_FAR, NEXT]);
const FROM_RIGHT = repeatedCallOf("f", [NEXT, SO_FAR]);

export const reduce = builtin("Reduce(f, x, init, right = FALSE, accumulate = FALSE, simplify = TRUE)", {
  help: "Combine the elements one at a time with a function of two arguments.",
  args: {
    f: arg.function,
    x: arg.any,
    init: arg.optional(arg.unboxed),
    right: arg.flag,
    accumulate: arg.flag,
    simplify: arg.flag,
  },
  run({ f, x, init, right, accumulate, simplify }, call) {
    const elements = elementsOf(x, call);
    const element = (index: number) => itemAt(elements, right ? elements.length - 1 - index : index);
    if (init === undefined && elements.length === 0) return accumulate ? listVector([]) : NULL;
    const repeated = new RepeatedCall(call, f, right ? FROM_RIGHT : FROM_LEFT, NO_DOTS);
    const steps = [init ?? element(0)];
    const last = repeated.during(() => {
      let soFar = steps[0];
      for (let index = init === undefined ? 1 : 0; index < elements.length; index++) {
        soFar = repeated.with(right ? [element(index), soFar] : [soFar, element(index)]);
        if (accumulate) steps.push(share(soFar));
      }
      return soFar;
    });
    if (!accumulate) return last;
    const list = listOfResults(right ? steps.reverse() : steps, null);
    return simplify && list.data.every((step) => lengthOf(step) === 1)
      ? call.invoke("unlist", [list, false])
      : list;
  },
});
