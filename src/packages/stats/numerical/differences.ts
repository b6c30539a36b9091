/** Gradients by finite differences, which `nls` takes at every step. */
import { arg, builtin, type Invocation } from "../../../builtin/index.ts";
import { allFinite } from "../../../numeric/linear/dense.ts";
import { asDoubles } from "../../../ops/coerce.ts";
import {
  box,
  copyVector,
  type DoubleVector,
  doubleVector,
  type Environment,
  shapeAttributes,
  share,
  typeName,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

function finiteValue(code: Value, scope: Environment, call: Invocation): Value {
  const value = share(box(call.invoke("eval", [code, scope])));
  if (!allFinite(asDoubles(value, call)))
    call.fail("Missing value or an infinity produced when evaluating the model");
  return value;
}

/** The model's values while one element of a variable is moved `by` some amount. */
function valuesWhenMoved(
  code: Value,
  scope: Environment,
  name: string,
  index: number,
  by: number,
  call: Invocation,
) {
  const original = share(scope.find(name) as DoubleVector);
  const moved = copyVector(original);
  moved.data[index] += by;
  scope.assign(name, moved);
  try {
    return asDoubles(finiteValue(code, scope, call), call);
  } finally {
    scope.assign(name, original);
  }
}

export const numericDeriv = builtin(
  "numericDeriv(expr, theta, rho = parent.frame(), dir = 1, eps = .Machine$double.eps^(1/if (central) 3 else 2), central = FALSE)",
  {
    help: "The value of an expression, with its gradient by finite differences.",
    args: {
      expr: arg.any,
      theta: arg.character,
      rho: arg.environment,
      dir: arg.double,
      eps: arg.optional(arg.number),
      central: arg.flag,
    },
    run({ expr, theta, rho, dir, central, eps = Number.EPSILON ** (central ? 1 / 3 : 1 / 2) }, call) {
      const value = finiteValue(expr, rho, call);
      const centre = asDoubles(value, call);
      const slopes: number[] = [];
      for (const [position, name] of theta.data.map(String).entries()) {
        const parameter = rho.find(name) ?? call.fail(`object '${name}' not found`);
        if (parameter.type !== "double")
          return call.fail(`variable '${name}' is ${typeName(parameter)}, not numeric`);
        for (let index = 0; index < parameter.length; index++) {
          const step = dir.data[position % dir.length] * (Math.abs(parameter.data[index]) || 1) * eps;
          const above = valuesWhenMoved(expr, rho, name, index, step, call);
          const below = central ? valuesWhenMoved(expr, rho, name, index, -step, call) : centre;
          for (let row = 0; row < centre.length; row++)
            slopes.push((above[row] - below[row]) / (central ? 2 * step : step));
        }
      }
      const shape = shapeAttributes([centre.length, slopes.length / centre.length || 0]);
      return withAttribute(value, "gradient", doubleVector(slopes, shape));
    },
  },
);
