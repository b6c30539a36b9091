/** The licence notices of the libraries that the build bundles. */
import { readdirSync, readFileSync } from "node:fs";
import type { Metafile } from "esbuild";

const folders = new Set<string>();

export function noteLibraries({ inputs }: Metafile): void {
  for (const path of Object.keys(inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder !== undefined) folders.add(folder);
  }
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  // A library with no licence file has it at the end of its README.
  const text = file
    ? readFileSync(`${folder}/${file}`, "utf8")
    : /^[# ]*LICENSE.*/ims.exec(readFileSync(`${folder}/README.md`, "utf8"))?.[0];
  return `${name} ${version} (${license})\n\n${text?.trim() ?? `By ${author?.name ?? author}.`}\n`;
}

export function notices(): string {
  return [...folders]
    .sort()
    .map(noticeOf)
    .join(`\n${"=".repeat(80)}\n\n`);
}
