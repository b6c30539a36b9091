/** Filtering and estimation for `ets`. Its R code chooses the model and the starting values. */
import { arg, builtin, reader } from "../../builtin/index.ts";
import { nelderMead } from "../../numeric/optimise/simplex.ts";
import {
  type Component,
  type InnovationsForm,
  isForecastable,
  runInnovations,
} from "../../numeric/series/innovations.ts";
import { doubleVector, namedList, shapeAttributes } from "../../values/index.ts";

const componentOf = (letter: string | null): Component => (letter === "A" || letter === "M" ? letter : "N");

const components = reader((value, name, call) => {
  const [error, trend, season] = Array.from(arg.character.read(value, name, call).data, componentOf);
  return { error, trend, season };
});

const model = { y: arg.double, components, period: arg.count, rates: arg.double, state: arg.double };

export const filter = builtin(".etsFilter(y, components, period, rates, state, shocks = FALSE)", {
  help: "The states, forecasts and errors of an exponential smoothing model.",
  args: { ...model, shocks: arg.flag },
  run({ y, components, period, rates, state, shocks }) {
    const [alpha, growth, gamma, phi] = rates.data;
    const record = { fitted: new Float64Array(y.length), errors: new Float64Array(y.length), states: [] };
    const form = { ...components, period };
    const { lik, mse } = runInnovations(
      y.data,
      form,
      { alpha, growth, gamma, phi },
      state.data,
      record,
      shocks,
    );
    return namedList({
      lik,
      mse,
      fitted: doubleVector(record.fitted),
      errors: doubleVector(record.errors),
      states: doubleVector(Float64Array.from(record.states), shapeAttributes([state.length, y.length + 1])),
    });
  },
});

/** The oldest season is not free: the seasons add up to 0, or average 1. False if a factor is negative. */
function completeSeasons(state: Float64Array, { season, period }: InnovationsForm): boolean {
  if (season === "N") return true;
  let total = 0;
  for (let i = state.length - period; i < state.length - 1; i++) total += state[i];
  state[state.length - 1] = (season === "M" ? period : 0) - total;
  return season === "A" || state.subarray(state.length - period).every((factor) => factor >= 0);
}

const STOPPING = { maxSteps: 2000, absolute: -Infinity, relative: Math.sqrt(Number.EPSILON) };
const FACTORS = { reflection: 1, contraction: 0.5, expansion: 2 };

export const estimate = builtin(
  ".etsSearch(y, components, period, rates, state, free, lower, upper, bounds, criterion)",
  {
    help: "Estimate the free ones of alpha, beta, gamma and phi, and the initial state.",
    args: {
      ...model,
      free: arg.integer,
      lower: arg.double,
      upper: arg.double,
      bounds: arg.choice("both", "usual", "admissible"),
      criterion: arg.choice("lik", "mse", "sigma", "mae"),
    },
    run({ y, components, period, free, lower, upper, bounds, criterion, ...start }, call) {
      const form = { ...components, period };
      const places = Array.from(free.data, (place) => place - 1);
      const [rates, state] = [start.rates.data.slice(), start.state.data.slice()];
      const isUsual = (place: number) =>
        rates[place] >= lower.data[place] &&
        rates[place] <=
          Math.min(upper.data[place], place === 1 ? rates[0] : place === 2 ? 1 - rates[0] : Infinity);
      const value = (point: Float64Array) => {
        call.checkpoint();
        for (let i = 0; i < places.length; i++) rates[places[i]] = point[i];
        state.set(point.subarray(places.length));
        const [alpha, beta, gamma, phi] = rates;
        if (!completeSeasons(state, form) || (bounds !== "admissible" && !places.every(isUsual)))
          return Infinity;
        if (bounds !== "usual" && !isForecastable(alpha, beta, gamma, phi, period)) return Infinity;
        return runInnovations(y.data, form, { alpha, growth: beta / alpha, gamma, phi }, state)[criterion];
      };
      const freeStates = form.season === "N" ? state : state.subarray(0, -1);
      const first = Float64Array.of(...places.map((place) => rates[place]), ...freeStates);
      if (!Number.isFinite(value(first))) return call.fail("Parameters out of range");
      value(nelderMead({ value, gradient: (point) => point }, first, STOPPING, FACTORS).point);
      return namedList({ rates: doubleVector(rates, start.rates.attributes), state: doubleVector(state) });
    },
  },
);
