/** Model matrices: each term contributes the products of its variables' columns. */
import type { Invocation } from "../builtin/index.ts";
import { asDoubles } from "../ops/coerce.ts";
import { denseOf, extentsOf, isMatrix } from "../ops/matrices.ts";
import { columnNames } from "../tables/columns.ts";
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
import { caseLabels } from "./frame.ts";
import { BY_CONTRASTS, BY_INDICATORS, columnNameOf, flagOf, termLabelsOf, variablesIn } from "./terms.ts";

/** One column of one variable, which can multiply itself into a column of the matrix. */
interface Component {
  readonly label: string;
  multiplyInto(target: Float64Array, start: number): void;
}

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
  const groups = termColumns(terms, variables, call);
  const columns = groups.flat();
  const values = allocateDoubles(rows * columns.length).fill(1);
  for (const [index, components] of columns.entries()) {
    for (const component of components) component.multiplyInto(values, index * rows);
  }
  const labels = columns.map((components) => components.map(({ label }) => label).join(":") || "(Intercept)");
  const dimnames = listVector([
    rows > 0 ? caseLabels(frame) : NULL,
    labels.length > 0 ? characterVector(labels) : NULL,
  ]);
  const owners = integerVector(groups.flatMap((group, term) => group.map(() => term)));
  const attributes = Attributes.with(shapeAttributes([rows, columns.length], dimnames), "assign", owners);
  const factors = variables.filter(({ value }) => isFactor(value));
  const codings = listVector(
    factors.map(({ value }) => codingOf(value as Factor, call)),
    namesAttribute(factors.map(({ name }) => name)),
  );
  return doubleVector(values, Attributes.with(attributes, "contrasts", factors.length > 0 ? codings : NULL));
}

/** The variables of `terms`, with every categorical predictor a factor that carries any contrasts chosen for it. */
function codedVariables(terms: Value, frame: ListVector, chosen: Value, call: Invocation): Variable[] {
  const names = variablesIn(terms).map(columnNameOf);
  const choices = contrastChoices(chosen, names, call);
  return names.map((name, index) => {
    const column =
      frame.data[columnNames(frame).indexOf(name)] ??
      call.fail("model frame and formula mismatch in model.matrix()");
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

/** For the intercept and then each term, its columns, each a list of the components to multiply. */
function termColumns(terms: Value, variables: readonly Variable[], call: Invocation): Component[][][] {
  const factors = attributeOf(terms, "factors");
  const codes = asDoubles(factors, call).slice();
  const labels = dimnamesOf(factors, 0) ?? [];
  const hasIntercept = flagOf(terms, "intercept");
  if (!hasIntercept) {
    // With no intercept, the first factor has to span the constant itself.
    const first = codes.findIndex(
      (code, cell) => code === BY_CONTRASTS && isFactor(variables[cell % labels.length].value),
    );
    if (first >= 0) codes[first] = BY_INDICATORS;
  }
  const groups = termLabelsOf(terms).map((label, term) => {
    if (flagOf(terms, "response") && label === labels[0]) {
      call.warn("the response appeared on the right-hand side and was dropped");
      call.warn(`problem with term ${term + 1} in model.matrix: no columns are assigned`);
      return [];
    }
    let columns: Component[][] = [[]];
    for (const [position, { value }] of variables.entries()) {
      const code = codes[position + term * labels.length];
      if (code === 0) continue;
      const label = labels[position] ?? "";
      const components = isFactor(value)
        ? factorComponents(value, label, code, call)
        : numericComponents(value, label, call);
      columns = components.flatMap((component) => columns.map((earlier) => [...earlier, component]));
    }
    return columns;
  });
  return [hasIntercept ? [[]] : [], ...groups];
}

function numericComponents(variable: Value, label: string, call: Invocation): Component[] {
  const { rows, columns, values } = denseOf(variable, call);
  const suffixes = dimnamesOf(variable, 1);
  return Array.from({ length: columns }, (_, column) => ({
    label: columns === 1 ? label : label + (suffixes?.[column] ?? column + 1),
    multiplyInto(target, start) {
      for (let row = 0; row < rows; row++) target[start + row] *= values[row + column * rows];
    },
  }));
}

function factorComponents(factor: Factor, label: string, code: number, call: Invocation): Component[] {
  const levels = levelsOf(factor);
  const coding = code === BY_CONTRASTS ? contrastMatrixOf(factor, call) : NULL;
  const matrix = coding === NULL ? undefined : denseOf(coding, call);
  if (matrix && matrix.rows !== levels.length) call.fail("wrong number of contrast matrix rows");
  const suffixes = matrix ? dimnamesOf(coding, 1) : levels;
  const codes = factor.data;
  return Array.from({ length: matrix?.columns ?? levels.length }, (_, column) => ({
    label: label + (suffixes ? (suffixes[column] ?? "NA") : column + 1),
    multiplyInto(target, start) {
      for (let row = 0; row < codes.length; row++) {
        const level = codes[row] - 1;
        if (codes[row] === NA_INTEGER) setNA(target, start + row);
        else
          target[start + row] *= matrix
            ? matrix.values[level + column * matrix.rows]
            : Number(level === column);
      }
    },
  }));
}
