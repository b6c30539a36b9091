/** Signalling conditions, and asking about the last ones. */
import { arg, builtin, characterOf, type DotValues } from "../../../builtin/index.ts";
import {
  callOfCondition,
  messageOf,
  raiseError,
  raiseWarning,
  signal,
  signalMuffleable,
  simpleCondition,
} from "../../../runtime/conditions.ts";
import type { Invocation } from "../../../runtime/invocation.ts";
import { describeWarnings } from "../../../runtime/reporter.ts";
import {
  attributesOf,
  type Call,
  characterVector,
  inherits,
  listVector,
  NULL,
  namesOf,
  type Value,
} from "../../../values/index.ts";

function textOf({ values }: DotValues, call: Invocation): string {
  return values
    .map((value) =>
      characterOf(value, call)
        .data.map((text) => text ?? "NA")
        .join(""),
    )
    .join("");
}

function givenCondition({ values }: DotValues): Value | undefined {
  return values.length === 1 && inherits(values[0], "condition") ? values[0] : undefined;
}

/** The call of the function that called `stop` or `warning`. */
function blamed(wanted: boolean, call: Invocation): Call | null {
  return wanted ? call.interpreter.stack.call : null;
}

export const stop = builtin("stop(..., call. = TRUE, domain = NULL)", {
  help: "Signal an error.",
  args: { dots: arg.dots, "call.": arg.flag, domain: arg.ignored },
  run({ dots, "call.": withCall }, call) {
    const condition =
      givenCondition(dots) ??
      simpleCondition(textOf(dots, call), blamed(withCall, call), ["simpleError", "error"]);
    return raiseError(call.interpreter, condition);
  },
});

export const warning = builtin(
  "warning(..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL)",
  {
    help: "Signal a warning.",
    args: {
      dots: arg.dots,
      "call.": arg.flag,
      "immediate.": arg.flag,
      "noBreaks.": arg.ignored,
      domain: arg.ignored,
    },
    visibility: "invisible",
    run({ dots, "call.": withCall, "immediate.": immediate }, call) {
      const condition =
        givenCondition(dots) ??
        simpleCondition(textOf(dots, call), blamed(withCall, call), ["simpleWarning", "warning"]);
      raiseWarning(call.interpreter, condition, immediate);
      return messageOf(condition);
    },
  },
);

function messenger(name: string, help: string, classes: readonly string[]) {
  return builtin(`${name}(..., domain = NULL, appendLF = TRUE)`, {
    help,
    args: { dots: arg.dots, domain: arg.ignored, appendLF: arg.flag },
    run({ dots, appendLF }, call) {
      const condition =
        givenCondition(dots) ??
        simpleCondition(textOf(dots, call) + (appendLF ? "\n" : ""), call.call, classes);
      if (signalMuffleable(call.interpreter, condition, "muffleMessage"))
        call.interpreter.errorOutput.write(messageOf(condition));
    },
  });
}

export const messengers = [
  messenger("message", "Write a note to standard error.", ["simpleMessage", "message"]),
  messenger("packageStartupMessage", "Write a note about a package being attached.", [
    "packageStartupMessage",
    "simpleMessage",
    "message",
  ]),
];

export const signalCondition = builtin("signalCondition(cond, call = NULL)", {
  help: "Offer a condition to the handlers for it.",
  args: { cond: arg.any, call: arg.ignored },
  run({ cond }, call) {
    signal(call.interpreter, cond);
    return NULL;
  },
});

export const lastError = builtin("geterrmessage()", {
  help: "Get the text of the last error.",
  args: {},
  run: (_, call) => call.interpreter.reporter.lastError,
});

export const lastWarnings = builtin("warnings(...)", {
  help: "Get the warnings of the last top-level call that gave any.",
  args: { dots: arg.ignored },
  run(_, call) {
    const kept = call.interpreter.reporter.lastWarnings;
    if (kept.length === 0) return undefined;
    return listVector(
      kept.map(callOfCondition),
      attributesOf({ names: characterVector(kept.map(messageOf)), class: "warnings" }),
    );
  },
});

export const printWarnings = builtin("print.warnings(x, ...)", {
  help: "Print a list of warnings.",
  args: { x: arg.list, dots: arg.ignored },
  visibility: "invisible",
  run({ x }, call) {
    const conditions = x.data.map((where, index) =>
      simpleCondition(namesOf(x)?.[index] ?? "", where.type === "language" ? where : null, []),
    );
    if (conditions.length > 0) call.write(describeWarnings(conditions));
    return x;
  },
});
