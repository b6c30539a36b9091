import { arg, builtin } from "../../builtin/index.ts";
import { missingFlags } from "../../ops/missingness.ts";
import { atomicColumns } from "../../tables/columns.ts";
import { allocateIntegers, isList, logicalVector, NULL, rowCountOf } from "../../values/index.ts";

export const completeCases = builtin("complete.cases(...)", {
  help: "Which rows have no missing value.",
  args: { dots: arg.dots },
  run({ dots: { values } }, call) {
    const parts = values
      .flatMap((value) => (isList(value) ? value.data : [value]))
      .filter((part) => part !== NULL);
    if (values.every((value) => value === NULL)) call.fail("no input has determined the number of cases");
    const columns = atomicColumns(parts, call);
    const complete = allocateIntegers(columns[0]?.length ?? rowCountOf(values[0])).fill(1);
    for (const column of columns) {
      if (column.length !== complete.length) call.fail("not all arguments have the same length");
      const missing = missingFlags(column);
      for (let row = 0; row < complete.length; row++) complete[row] &= ~missing[row];
    }
    return logicalVector(complete);
  },
});
