/** The values that are little more than an identity: NULL, S4 instances and external pointers. */
import type { Attributes } from "./attributes.ts";

export class RNull {
  readonly type = "NULL";
  readonly attributes: Attributes | null = null;
}

export const NULL = new RNull();

/** An S4 instance that extends no basic type. Its slots are its attributes. */
export class S4Object {
  readonly type = "S4";
  constructor(readonly attributes: Attributes | null) {}
}

/** Lets R code hold a TypeScript object that it cannot look into. */
export class ExternalPointer {
  readonly type = "externalptr";
  attributes: Attributes | null = null;
  constructor(readonly target: unknown) {}
}
