/** The kinds of R value. This file has types only; the classes are in the files alongside. */
import type { Environment } from "./environment.ts";
import type { Builtin, Closure } from "./functions.ts";
import type { Call, RSymbol } from "./language.ts";
import type { ExternalPointer, RNull, S4Object } from "./objects.ts";
import type { Scalar } from "./scalar.ts";
import type { AnyVector } from "./vector.ts";

export type RFunction = Closure | Builtin;

/** Any R value. Switch on `type`, which is what `typeof` says in R. */
export type Value = RNull | AnyVector | RSymbol | Call | RFunction | Environment | S4Object | ExternalPointer;

/** What evaluation yields: a value, or a scalar that has not been boxed into a vector. */
export type Result = Value | Scalar;
