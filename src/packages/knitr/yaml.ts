/** Reading a document's header and the options in its chunks. */

import { parse as parseYaml, YAMLError } from "yaml";
import { arg, builtin } from "../../builtin/index.ts";
import { parse } from "../../syntax/parse.ts";
import {
  box,
  Call,
  callOf,
  integerVector,
  listVector,
  NULL,
  namesAttribute,
  type Value,
} from "../../values/index.ts";

/** `!r` and `!expr` mark R code, which the caller evaluates. */
const CODE_TAGS = ["!r", "!expr"].map((tag) => ({
  tag,
  resolve: (text: string) => callOf("{", ...parse({ name: "<yaml>", text })),
}));

export const readYaml = builtin(".readYaml(lines)", {
  help: "Read YAML as nested lists.",
  args: { lines: arg.character },
  run({ lines }, call) {
    const convert = (node: unknown): Value => {
      if (node instanceof Call) return node;
      if (node instanceof Map)
        return listVector([...node.values()].map(convert), namesAttribute([...node.keys()].map(String)));
      if (Array.isArray(node)) {
        const items = listVector(node.map(convert));
        return node.some((item) => typeof item === "object") ? items : call.invoke("unlist", [items]);
      }
      // R's readers follow YAML 1.1 in this.
      if (node === "yes" || node === "no") return box(node === "yes");
      if (typeof node === "bigint")
        return Math.abs(Number(node)) < 2 ** 31 ? integerVector([Number(node)]) : box(Number(node));
      return node === null ? NULL : box(node as string | number | boolean);
    };
    try {
      const options = {
        mapAsMap: true,
        intAsBigInt: true,
        customTags: CODE_TAGS,
        logLevel: "error",
      } as const;
      return convert(parseYaml(lines.toArray().join("\n"), options));
    } catch (error) {
      throw error instanceof YAMLError ? new RangeError(`invalid YAML: ${error.message}`) : error;
    }
  },
});
