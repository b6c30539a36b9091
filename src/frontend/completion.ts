/** What could follow the code before a cursor. Nothing that the user typed is run to find out. */

import { entriesOf } from "../io/paths.ts";
import type { Interpreter } from "../runtime/interpreter.ts";
import { quoteName } from "../syntax/names.ts";
import { compareText } from "../text/collation.ts";
import {
  ActiveBinding,
  type Environment,
  fieldOf,
  isFunction,
  isList,
  namesOf,
  RPromise,
  type Value,
} from "../values/index.ts";
import type { Completions } from "./embedding/api.ts";

const NAME = String.raw`[\p{L}\p{N}._]`;
const MEMBER = new RegExp(`((?:${NAME}+[$@])+)(${NAME}*)$`, "u");
const EXPORT = new RegExp(`(${NAME}+):::?(${NAME}*)$`, "u");
const PACKAGE = new RegExp(String.raw`\b(?:library|require)\(\s*["']?(${NAME}*)$`, "u");
const WORD = new RegExp(`${NAME}*$`, "u");
const CLOSED_STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|#.*\n/g;

function offer(typed: string, candidates: Iterable<string>): Completions {
  const fits = (name: string) => name.startsWith(typed) && (name[0] !== "." || typed[0] === ".");
  return { typed: typed.length, options: [...new Set(candidates)].filter(fits) };
}

/** A variable's value, unless getting it would run the user's code. */
export function peek(name: string, start: Environment): Value | undefined {
  const holder = start.holderOf(name);
  const binding = holder?.binding(name);
  const isPending =
    binding instanceof ActiveBinding || (binding instanceof RPromise && binding.value === undefined);
  return isPending && !holder?.label?.startsWith("package:") ? undefined : holder?.get(name);
}

function membersOf(path: string, { global }: Interpreter): string[] {
  const [first, ...steps] = path.slice(0, -1).split(/[$@]/);
  let value = peek(first, global);
  for (const step of steps) {
    if (value?.type === "environment") value = peek(step, value);
    else value = value && (isList(value) ? fieldOf(value, step) : value.attributes?.get(step));
  }
  if (value === undefined) return [];
  if (path.endsWith("@")) return value.attributes?.without("class")?.names.slice() ?? [];
  const names = value.type === "environment" ? value.names() : (namesOf(value) ?? []);
  return names.flatMap((name) => (name ? quoteName(name) : []));
}

function pathsFor(typed: string, { host: { files } }: Interpreter): Completions {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const marked = (name: string) => (files.status(folder + name)?.kind === "directory" ? `${name}/` : name);
  const names = entriesOf(folder || ".", files).sort(compareText);
  return offer(typed.slice(folder.length), names.map(marked));
}

/** The arguments of the innermost call that is still open, and of its default method. */
function argumentsAt(code: string, { global }: Interpreter): string[] {
  let depth = 0;
  let open = code.length - 1;
  for (; open >= 0 && depth >= 0; open--) depth += code[open] === ")" ? 1 : code[open] === "(" ? -1 : 0;
  const name = depth < 0 ? WORD.exec(code.slice(0, open + 1))?.[0] : undefined;
  const formalsOf = (callee: string) => {
    const found = peek(callee, global);
    return found && isFunction(found) ? found.formals.names : [];
  };
  return name ? [...formalsOf(name), ...formalsOf(`${name}.default`)].map((formal) => `${formal} = `) : [];
}

export function complete(before: string, interpreter: Interpreter): Completions {
  const code = before.slice(-2000).replace(CLOSED_STRING_OR_COMMENT, " ");
  const { packages, host } = interpreter;
  const library = PACKAGE.exec(code);
  if (library) return offer(library[1], host.installation.packageNames());
  const [, opener, inside] = /(["'#])(.*)$/s.exec(code) ?? [];
  if (opener !== undefined) return opener === "#" ? offer("", []) : pathsFor(inside, interpreter);
  const member = MEMBER.exec(code);
  if (member) return offer(member[2], membersOf(member[1], interpreter));
  const exported = EXPORT.exec(code);
  if (exported)
    return offer(exported[2], packages.find(exported[1])?.exportedNames().sort(compareText) ?? []);
  const typed = WORD.exec(code)?.[0] ?? "";
  const visible = typed === "" ? [] : packages.searchPath().flatMap((entry) => entry.names());
  return offer(typed, [
    ...argumentsAt(code, interpreter),
    ...offer(typed, visible).options.toSorted(compareText),
  ]);
}
