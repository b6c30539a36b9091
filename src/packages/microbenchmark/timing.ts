/** The timed loop, which is here so that its own cost stays out of the figures. */
import { arg, builtin } from "../../builtin/index.ts";
import { generate } from "../../values/index.ts";

export const timeEach = builtin(".timeEach(expressions, setup, scope)", {
  help: "Nanoseconds that each expression takes, with the setup run before each and not counted.",
  args: { expressions: arg.list, setup: arg.any, scope: arg.environment },
  run({ expressions, setup, scope }, call) {
    const { clock } = call.interpreter.host;
    return generate("double", expressions.length, (index) => {
      call.evaluate(setup, scope);
      const start = clock.elapsed();
      call.evaluate(expressions.data[index], scope);
      return Math.round((clock.elapsed() - start) * 1e9);
    });
  },
});
