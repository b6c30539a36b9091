/** Writes `docs/coverage.md`, the list of what each package has, from the build. */
import { readdirSync, writeFileSync } from "node:fs";
import { createRivet } from "./built-api.ts";

const session = await createRivet();

/** Methods are left out, since they are reached through their generics. */
async function section(name: string): Promise<string> {
  const listed = (code: string) => session.evaluate(`as.list(sort(${code}))`) as Promise<string[]>;
  const exports = `grep("^[.]", getNamespaceExports("${name}"), value = TRUE, invert = TRUE)`;
  const names = await listed(
    `Filter(function(name) !isS3method(name, envir = asNamespace("${name}")), ${exports})`,
  );
  const data = await listed(`.packageFacts("${name}")$data`);
  const paragraph = (title: string, items: string[]) => {
    const text = `${title}: ${items.map((item) => `\`${item}\``).join(" ")}`;
    return items.length === 0 ? "" : `${text.replace(/(.{1,110})( |$)/g, "$1\n")}\n`;
  };
  return `## ${name}\n\n${paragraph(`${names.length} functions and values`, names)}${paragraph(`${data.length} data sets`, data)}`;
}

let page =
  "# Coverage\n\nWhat each built-in package has, apart from S3 methods. `npm run coverage` generates this page.\n\n";
for (const name of readdirSync("stdlib").sort((first, second) => first.localeCompare(second, "en")))
  page += await section(name);
writeFileSync("docs/coverage.md", `${page.trimEnd()}\n`);
