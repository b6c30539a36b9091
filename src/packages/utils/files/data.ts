/** Loading packages' data sets by name. */
import { arg, builtin, expressionOf, type Invocation } from "../../../builtin/index.ts";
import type { Namespace } from "../../../runtime/packages/packages.ts";
import { deparse } from "../../../syntax/deparse.ts";
import {
  characterVector,
  type Environment,
  fieldOf,
  isList,
  listVector,
  NULL,
  namedList,
  namesOf,
  shapeAttributes,
  type Value,
  withAttribute,
} from "../../../values/index.ts";

function attachedNamespaces({ interpreter: { packages } }: Invocation): Namespace[] {
  return packages
    .searchPath()
    .flatMap(({ label }) => packages.loaded.get(label?.replace(/^package:/, "") ?? "") ?? []);
}

function index(namespaces: readonly Namespace[]): Value {
  const rows = namespaces.flatMap(({ name, source }) =>
    source.manifest.data.flatMap(([topic, ...items]) =>
      items.map((item) => [name, "", item === topic ? item : `${item} (${topic})`, ""]),
    ),
  );
  const headings = ["Package", "LibPath", "Item", "Title"];
  const cells = headings.flatMap((_, column) => rows.map((row) => row[column]));
  const results = characterVector(
    cells,
    shapeAttributes([rows.length, headings.length], listVector([NULL, characterVector(headings)])),
  );
  return withAttribute(
    namedList({ title: "Data sets", header: NULL, results, footer: NULL }),
    "class",
    "packageIQR",
  );
}

/** As in GNU R, a `data` folder in the working directory serves too. */
function loadLocal(name: string, envir: Environment, call: Invocation): boolean {
  const exists = (path: string) => call.interpreter.host.files.status(path) !== null;
  const find = (...endings: string[]) => endings.map((ending) => `data/${name}.${ending}`).find(exists);
  const [script, saved, table] = [find("R", "r"), find("RData", "rdata", "rda"), find("tab", "txt", "csv")];
  if (script) call.invoke("sys.source", [script, envir, true]);
  else if (saved) call.invoke("load", [saved, envir]);
  else if (table) {
    const separator = table.endsWith("csv") ? ";" : "";
    envir.assign(
      name,
      call.invoke("utils::read.table", [table, true, separator, false], ["", "header", "sep", "as.is"]),
    );
  }
  return (script ?? saved ?? table) !== undefined;
}

function assignAll(objects: Value, envir: Environment, overwrite: boolean): void {
  if (!isList(objects)) return;
  for (const name of namesOf(objects) ?? []) {
    if (name !== null && (overwrite || !envir.has(name))) envir.assign(name, fieldOf(objects, name) ?? NULL);
  }
}

export const data = builtin(
  "data(..., list = character(), package = NULL, lib.loc = NULL, verbose = FALSE, envir = globalenv(), overwrite = TRUE)",
  {
    help: "Put data sets in the workspace, or list them.",
    args: {
      dots: arg.lazyDots,
      list: arg.character,
      package: arg.nullable(arg.character),
      "lib.loc": arg.ignored,
      verbose: arg.ignored,
      envir: arg.environment,
      overwrite: arg.flag,
    },
    visibility: "as evaluated",
    run({ dots, list, package: wanted, envir, overwrite }, call) {
      const written = dots.args
        .map(expressionOf)
        .map((code) => (code.type === "character" ? code.data[0] : deparse(code)));
      const names = [...written, ...list.data].map((name) => name ?? "NA");
      const namespaces =
        wanted?.data.map((name) => call.interpreter.packages.require(name ?? "NA")) ??
        attachedNamespaces(call);
      for (const name of names) {
        const found = namespaces.flatMap((namespace) =>
          namespace.source.manifest.data
            .filter((entry) => entry.includes(name))
            .map(([topic]) => [namespace.name, topic]),
        );
        if (found.length > 0) assignAll(call.invoke(".readDataTopic", found[0]), envir, overwrite);
        else if (!loadLocal(name, envir, call)) call.warn(`data set ‘${name}’ not found`);
      }
      call.interpreter.visible = names.length === 0;
      return names.length === 0 ? index(namespaces) : characterVector(names);
    },
  },
);

export const printIndex = builtin("print.packageIQR(x, ...)", {
  help: "List data sets by package.",
  args: { x: arg.list, dots: arg.ignored },
  visibility: "invisible",
  run({ x }, call) {
    const results = fieldOf(x, "results");
    const cells = results?.type === "character" ? results.data : [];
    const rows = cells.length / 4;
    for (let row = 0; row < rows; row++) {
      if (cells[row] !== cells[row - 1])
        call.write(`${row > 0 ? "\n" : ""}Data sets in package ‘${cells[row]}’:\n\n`);
      call.write(`${cells[2 * rows + row]}\n`);
    }
    return x;
  },
});
