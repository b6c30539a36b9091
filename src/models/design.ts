/** Model matrices: each term contributes the products of its variables' columns. */
import type { Invocation } from "../builtin/index.ts";
import { coerce } from "../ops/coerce.ts";
import { denseOf, extentsOf, isMatrix } from "../ops/matrices.ts";
import { columnNames, heightOf } from "../tables/columns.ts";
import { rowLabelVector } from "../tables/row-names.ts";
import {
  Attributes,
  allocateDoubles,
  attributeOf,
  characterVector,
  dimnamesOf,
  doubleVector,
  type Factor,
  integerVector,
  isFactor,
  isList,
  isNumeric,
  type ListVector,
  levelsOf,
  listVector,
  NA_INTEGER,
  NULL,
  namesAttribute,
  namesOf,
  rowCountOf,
  setNA,
  shapeAttributes,
  typeName,
  type Value,
} from "../values/index.ts";
import { categoriesOf, codingOf, contrastMatrixOf } from "./contrasts.ts";
import { BY_CONTRASTS, columnNameOf, flagOf, termLabelsOf, variablesIn } from "./terms.ts";

/** One column of one variable. */
interface Component {
  readonly label: string;
  values(): Float64Array;
}

/** A column of the matrix: the product of its components. The intercept is term 0. */
interface Column {
  readonly term: number;
  readonly label: string;
  readonly components: readonly Component[];
}

const INTERCEPT: Column = { term: 0, label: "(Intercept)", components: [] };

interface Variable {
  readonly name: string;
  readonly value: Value;
}

export function designMatrix(
  terms: Value,
  frame: ListVector,
  chosenContrasts: Value,
  call: Invocation,
): Value {
  const variables = codedVariables(terms, frame, chosenContrasts, call);
  const rows = rowCountOf(frame);
  const columns = designColumns(terms, variables, call);
  const values = allocateDoubles(rows * columns.length);
  for (let index = 0; index < columns.length; index++)
    writeProduct(columns[index].components, values, index * rows, rows);
  const labels = columns.map(({ label }) => label);
  const dimnames = listVector([
    rows > 0 ? rowLabelVector(frame) : NULL,
    labels.length > 0 ? characterVector(labels) : NULL,
  ]);
  const owners = integerVector(columns.map(({ term }) => term));
  const attributes = Attributes.with(shapeAttributes([rows, columns.length], dimnames), "assign", owners);
  const factors = variables.filter(({ value }) => isFactor(value));
  const codings = listVector(
    factors.map(({ value }) => codingOf(value as Factor, call)),
    namesAttribute(factors.map(({ name }) => name)),
  );
  return doubleVector(values, Attributes.with(attributes, "contrasts", factors.length > 0 ? codings : NULL));
}

function writeProduct(
  components: readonly Component[],
  target: Float64Array,
  start: number,
  rows: number,
): void {
  if (components.length === 0) target.fill(1, start, start + rows);
  else target.set(components[0].values(), start);
  for (let k = 1; k < components.length; k++) {
    const factors = components[k].values();
    for (let row = 0; row < rows; row++) target[start + row] *= factors[row];
  }
}

/**
 * The variables of `terms`, with every categorical predictor a factor that carries any contrasts chosen for
 * it.
 */
function codedVariables(terms: Value, frame: ListVector, chosen: Value, call: Invocation): Variable[] {
  const names = variablesIn(terms).map(columnNameOf);
  const choices = contrastChoices(chosen, names, call);
  return names.map((name, index) => {
    const column =
      frame.data[columnNames(frame).indexOf(name)] ??
      call.fail("model frame and formula mismatch in model.matrix()");
    if (heightOf(column, call) !== rowCountOf(frame))
      call.fail(`variable lengths differ (found for '${name}')`);
    if (index === 0 && flagOf(terms, "response"))
      return { name, value: isNumeric(column) && !isFactor(column) ? column : NULL };
    const factor = categoriesOf(column, call);
    if (factor && levelsOf(factor).length < 2)
      call.fail("contrasts can be applied only to factors with 2 or more levels");
    if (!factor && !isNumeric(column))
      call.fail(`variables of type '${typeName(column)}' are invalid in model matrices`);
    const choice = choices.get(name);
    if (choice === undefined) return { name, value: factor ?? column };
    const count = isMatrix(choice) ? extentsOf(choice)[1] : NULL;
    return { name, value: call.invoke("stats::contrasts<-", [factor ?? column, count, choice]) };
  });
}

function contrastChoices(
  chosen: Value,
  known: readonly string[],
  call: Invocation,
): Map<string | null, Value> {
  if (!isList(chosen)) {
    if (chosen !== NULL) call.warn("non-list contrasts argument ignored");
    return new Map();
  }
  const names = namesOf(chosen) ?? call.fail("invalid 'contrasts.arg' argument");
  for (const name of names)
    if (!known.includes(name ?? "")) call.warn(`variable '${name}' is absent, its contrast will be ignored`);
  return new Map(names.map((name, index) => [name, chosen.data[index]]));
}

function designColumns(terms: Value, variables: readonly Variable[], call: Invocation): Column[] {
  const factors = attributeOf(terms, "factors");
  const codes = coerce(factors, "integer", call).data;
  const labels = dimnamesOf(factors, 0) ?? [];
  const columns = flagOf(terms, "intercept") ? [INTERCEPT] : [];
  // With no intercept, the first factor has to span the constant itself.
  let spansConstant = columns.length > 0;
  for (const [index, termLabel] of termLabelsOf(terms).entries()) {
    if (flagOf(terms, "response") && termLabel === labels[0]) {
      call.warn("the response appeared on the right-hand side and was dropped");
      call.warn(`problem with term ${index + 1} in model.matrix: no columns are assigned`);
      continue;
    }
    let products: Column[] = [{ term: index + 1, label: "", components: [] }];
    for (let position = 0; position < labels.length; position++) {
      const code = codes[position + index * labels.length];
      if (code === 0) continue;
      const { value } = variables[position];
      const label = labels[position] ?? "";
      const components = isFactor(value)
        ? factorComponents(value, label, code === BY_CONTRASTS && spansConstant, call)
        : numericComponents(value, label, call);
      spansConstant ||= isFactor(value) && code === BY_CONTRASTS;
      products = crossed(products, components);
    }
    for (const product of products) columns.push(product);
  }
  return columns;
}

/** Every column times every component, with the columns varying fastest. */
function crossed(columns: readonly Column[], components: readonly Component[]): Column[] {
  const products: Column[] = [];
  for (const component of components) {
    for (const { term, label, components: earlier } of columns) {
      products.push({
        term,
        label: label ? `${label}:${component.label}` : component.label,
        components: [...earlier, component],
      });
    }
  }
  return products;
}

/** One component for each of `count` columns. */
function componentsOf(count: number, component: (column: number) => Component): Component[] {
  const components: Component[] = [];
  for (let column = 0; column < count; column++) components.push(component(column));
  return components;
}

function numericComponents(variable: Value, label: string, call: Invocation): Component[] {
  const { rows, columns, values } = denseOf(variable, call);
  const suffixes = dimnamesOf(variable, 1);
  return componentsOf(columns, (column) => ({
    label: columns === 1 ? label : label + (suffixes?.[column] ?? column + 1),
    values: () => (columns === 1 ? values : values.subarray(column * rows, (column + 1) * rows)),
  }));
}

function factorComponents(
  factor: Factor,
  label: string,
  byContrasts: boolean,
  call: Invocation,
): Component[] {
  const levels = levelsOf(factor);
  const coding = byContrasts ? contrastMatrixOf(factor, call) : NULL;
  const matrix = coding === NULL ? undefined : denseOf(coding, call);
  if (matrix && matrix.rows !== levels.length) call.fail("wrong number of contrast matrix rows");
  const suffixes = matrix ? dimnamesOf(coding, 1) : levels;
  const codes = factor.data;
  return componentsOf(matrix?.columns ?? levels.length, (column) => ({
    label: label + (suffixes ? (suffixes[column] ?? "NA") : column + 1),
    values: () =>
      matrix
        ? codedColumn(codes, matrix.values, column * matrix.rows)
        : codedColumn(codes, new Float64Array(levels.length).fill(1, column, column + 1), 0),
  }));
}

function codedColumn(codes: Int32Array, coding: Float64Array, start: number): Float64Array {
  const column = allocateDoubles(codes.length);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === NA_INTEGER) setNA(column, row);
    else column[row] = coding[start + codes[row] - 1];
  }
  return column;
}
