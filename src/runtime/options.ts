import {
  attributesOf,
  box,
  characterVector,
  integer,
  type Result,
  share,
  type Value,
} from "../values/index.ts";

/** What `options()` holds in a new session. */
export function defaultOptions(interactive: boolean): Map<string, Value> {
  const contrastKinds = attributesOf({ names: characterVector(["unordered", "ordered"]) });
  const defaults: Record<string, Result> = {
    OutDec: ".",
    "catch.script.errors": false,
    "check.bounds": false,
    continue: "+ ",
    contrasts: characterVector(["contr.treatment", "contr.poly"], contrastKinds),
    digits: integer(7),
    echo: false,
    encoding: "native.enc",
    expressions: integer(5000),
    "keep.source": interactive,
    "max.print": integer(99999),
    "na.action": "na.omit",
    nwarnings: integer(50),
    prompt: "> ",
    scipen: integer(0),
    "show.coef.Pvalues": true,
    "show.error.messages": true,
    "show.signif.stars": true,
    timeout: integer(60),
    "ts.S.compat": false,
    "ts.eps": 1e-5,
    useFancyQuotes: true,
    verbose: false,
    warn: integer(0),
    "warning.length": integer(1000),
    width: integer(80),
  };
  return new Map(Object.entries(defaults).map(([name, value]) => [name, share(box(value))]));
}
