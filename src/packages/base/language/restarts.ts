/** Restarts: named ways to carry on that a handler can choose. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { catchTransfer, type Restart } from "../../../runtime/conditions.ts";
import { Abort, Transfer } from "../../../runtime/jumps.ts";
import {
  ExternalPointer,
  fieldOf,
  isFunction,
  isList,
  listVector,
  NULL,
  namedList,
  unbox,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

const ABORT: Restart = { name: "abort", action: null, outer: null };

function activeRestarts({ interpreter }: Invocation): Restart[] {
  const restarts: Restart[] = [];
  for (let restart = interpreter.restarts; restart !== null; restart = restart.outer) restarts.push(restart);
  return restarts;
}

function asObject(restart: Restart): Value {
  return withAttribute(
    namedList({ name: restart.name, exit: new ExternalPointer(restart) }),
    "class",
    "restart",
  );
}

function findActive(wanted: Value, call: Invocation): Restart | undefined {
  const exit = isList(wanted) ? fieldOf(wanted, "exit") : undefined;
  return activeRestarts(call).find((restart) =>
    exit?.type === "externalptr" ? restart === exit.target : restart.name === unbox(wanted),
  );
}

export const withRestarts = builtin("withRestarts(expr, ...)", {
  help: "Evaluate an expression with named ways to carry on after a condition.",
  args: { expr: arg.lazy, dots: arg.dots },
  visibility: "as evaluated",
  run({ expr, dots: { values, names } }, call) {
    const { interpreter } = call;
    const own = new Set<object>();
    const enter = () => {
      for (let index = values.length - 1; index >= 0; index--) {
        const given = values[index];
        const action = isList(given) ? (fieldOf(given, "handler") ?? NULL) : given;
        interpreter.restarts = {
          name: names?.[index] ?? "",
          action: isFunction(action) ? action : null,
          outer: interpreter.restarts,
        };
        own.add(interpreter.restarts);
      }
      return expr.force();
    };
    return catchTransfer(interpreter, (target) => own.has(target), enter);
  },
});

export const invokers = ["invokeRestart", "tryInvokeRestart"].map((name) =>
  builtin(`${name}(r, ...)`, {
    help: "Leave for a restart, passing it these arguments.",
    args: { r: arg.any, dots: arg.dots },
    run({ r, dots }, call) {
      const restart = findActive(r, call);
      if (restart !== undefined) {
        throw new Transfer(restart, () =>
          restart.action ? call.invoke(restart.action, dots.values, dots.names) : NULL,
        );
      }
      if (unbox((isList(r) && fieldOf(r, "name")) || r) === ABORT.name) throw new Abort();
      if (name === "invokeRestart")
        call.fail(`no 'restart' '${r.type === "character" ? r.data[0] : "given"}' found`);
    },
  }),
);

export const findRestart = builtin("findRestart(name, cond = NULL)", {
  help: "Get the innermost restart with a name, or NULL.",
  args: { name: arg.any, cond: arg.ignored },
  run({ name }, call) {
    const restart = findActive(name, call);
    return restart ? asObject(restart) : NULL;
  },
});

export const computeRestarts = builtin("computeRestarts(cond = NULL)", {
  help: "List the restarts that can be invoked.",
  args: { cond: arg.ignored },
  run: (_, call) => listVector([...activeRestarts(call), ABORT].map(asObject)),
});
