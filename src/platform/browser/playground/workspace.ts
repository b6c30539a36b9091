/** The session's variables and files: showing them, and carrying them over a reload or a restart. */
import { download, element } from "../dom.ts";
import type { RemoteRivet } from "../remote.ts";
import { byId, setStatus } from "./page.ts";
import { recallFiles, rememberFiles } from "./storage.ts";

const IMAGE = ".playground.RData";
const VIEWED_ROWS = 200;

/** Each gives a data frame or a list, so that one result is still an array. They ignore the user's functions. */
const inBase = (code: string) => `base::local({ ${code} }, base::new.env(parent = base::baseenv()))`;

const VARIABLES = inBase(`names <- ls(globalenv())
  values <- mget(names, globalenv())
  size <- function(value) if (is.function(value)) "" else paste(dim(value) %||% length(value), collapse = " × ")
  data.frame(name = names, class = vapply(values, function(value) class(value)[1], ""), size = vapply(values, size, ""))`);

const FILES = inBase(`paths <- list.files(recursive = TRUE)
  paths <- paths[!startsWith(normalizePath(paths), tempdir())]
  data.frame(path = paths, bytes = file.size(paths))`);

const SAVE = inBase(`.attached <- .packages()
  .values <- as.list(globalenv(), all.names = TRUE)
  save(.attached, .values, file = "${IMAGE}", compress = FALSE)`);

const RESTORE = inBase(`load("${IMAGE}")
  for (name in rev(.attached)) library(name, character.only = TRUE)
  list2env(.values, globalenv())
  NULL`);

const viewing = (name: string) =>
  inBase(`value <- get(${JSON.stringify(name)}, globalenv())
    if (length(dim(value)) != 2) as.list(utils::capture.output(utils::str(value))) else {
      shown <- as.matrix(format(as.data.frame(utils::head(value, ${VIEWED_ROWS}))))
      unname(rbind(c("", colnames(shown)), cbind(rownames(shown), shown)))
    }`);

type Cell = Node | string;

function table(rows: readonly (readonly Cell[])[], hasHeading = false): HTMLElement[] {
  const row = (cells: readonly Cell[], index: number) =>
    element("tr", {}, ...cells.map((cell) => element(hasHeading && index === 0 ? "th" : "td", {}, cell)));
  return rows.length === 0 ? [] : [element("table", {}, ...rows.map(row))];
}

const action = (label: string, onclick: () => void) => element("button", { type: "button", onclick }, label);

export class Workspace {
  constructor(private readonly session: RemoteRivet) {}

  async restore(): Promise<void> {
    const files = await recallFiles();
    for (const [path, bytes] of files) await this.session.call("writeFile", path, bytes);
    if (files.has(IMAGE)) await this.session.call("evaluate", RESTORE);
    if (files.size > 0) await this.show();
  }

  async showAndSave(): Promise<void> {
    try {
      const paths = await this.show();
      await this.session.call("evaluate", SAVE);
      const files = new Map<string, Uint8Array>();
      for (const path of [...paths, IMAGE]) files.set(path, await this.session.call("readFile", path));
      await rememberFiles(files);
    } catch (error) {
      setStatus(`Not saved for a reload: ${(error as Error).message}`);
    }
  }

  /** Gives the paths of the files. */
  private async show(): Promise<string[]> {
    const variables = (await this.session.call("evaluate", VARIABLES)) as {
      name: string;
      class: string;
      size: string;
    }[];
    const files = (await this.session.call("evaluate", FILES)) as { path: string; bytes: number }[];
    byId("variables").replaceChildren(
      ...table(
        variables.map(({ name, class: kind, size }) => [action(name, () => this.view(name)), kind, size]),
      ),
    );
    byId("file-list").replaceChildren(
      ...table(
        files.map(({ path, bytes }) => [
          path,
          `${bytes} bytes`,
          action("Download", () => this.download(path)),
        ]),
      ),
    );
    return files.map(({ path }) => path);
  }

  private async view(name: string): Promise<void> {
    const shown = (await this.session.call("evaluate", viewing(name))) as string[] | string[][];
    const body = shown.every((line) => typeof line === "string")
      ? [element("pre", {}, shown.join("\n"))]
      : table(shown, true);
    const title = shown.length > VIEWED_ROWS ? `${name} (first ${VIEWED_ROWS} rows)` : name;
    byId("viewer").replaceChildren(element("h2", {}, title), ...body);
  }

  private async download(path: string): Promise<void> {
    const bytes = new Uint8Array(await this.session.call("readFile", path));
    download(path.replace(/^.*\//, ""), URL.createObjectURL(new Blob([bytes])));
  }
}
