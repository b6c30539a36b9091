/** `x[...]`, `x[[...]]` and `x$name`, and their replacement forms. */

import { assignElement, assignField } from "../../ops/indexing/assign-element.ts";
import { assignSubset } from "../../ops/indexing/assign-subset.ts";
import { getElement, getField } from "../../ops/indexing/element.ts";
import { subset } from "../../ops/indexing/subset.ts";
import { getSlot } from "../../ops/slots.ts";
import {
  type AnyVector,
  type Attributes,
  box,
  Call,
  DOTS,
  Environment,
  hold,
  MISSING,
  type Node,
  NULL,
  type Result,
  release,
  unbox,
  type Value,
  Vector,
  valueOfBinding,
} from "../../values/index.ts";
import type { Method } from "../methods.ts";
import { optionalNode } from "./arguments.ts";
import { CallSite } from "./calls.ts";
import { isUnlabelled, matrixOffset, offsetOf, offsetOfName, readCell, writeCell } from "./cells.ts";
import { fallbackFor, hasPlainArguments } from "./operators.ts";
import type { Form, Scope } from "./scope.ts";
import { readSlice, writeSlice } from "./slices.ts";

/** How much of an object an assignment may change in place. */
export enum Ownership {
  None,
  /** Existing elements only, because the data frame that holds the object has yet to approve of more. */
  Elements,
  Whole,
}

export type Bracket = "[" | "[[" | "$";

/** The call with the name after `$` as a string, which is how methods get it. */
function withQuotedField(call: Call, bracket: Bracket): Call {
  const [object, field, ...rest] = call.args;
  if (bracket !== "$" || field?.type !== "symbol") return call;
  return new Call(call.callee, [object, box(field.name), ...rest], call.names, null, call.position);
}

/** What reading and writing share: the subscripts, and the way out to a method or to base's function. */
abstract class IndexSite {
  /** Null unless there are one or two subscripts, none named. */
  readonly subscripts: readonly Node[] | null;
  /** The name after `$`. */
  protected readonly field: string | null;
  private readonly methodCall: Call;
  private site: CallSite | undefined;
  /** For `$`: the attributes of the last list that had the field, which lists made alike share, and its place. */
  fieldAttributes: Attributes | null | undefined = undefined;
  fieldOffset = -1;

  constructor(
    readonly bracket: Bracket,
    private readonly generic: string,
    call: Call,
    /** The call that errors are reported against. */
    protected readonly blamed: Call,
    protected readonly scope: Scope,
  ) {
    this.methodCall = withQuotedField(call, bracket);
    const end = generic === bracket ? call.args.length : -1;
    const written = this.methodCall.args.slice(1, end);
    const isPlain =
      written.length > 0 &&
      written.length <= 2 &&
      !written.includes(DOTS) &&
      !call.names?.slice(0, end).some(Boolean);
    this.field = isPlain && bracket === "$" && call.args[1].type === "symbol" ? call.args[1].name : null;
    this.subscripts = isPlain ? written.map((subscript) => optionalNode(subscript, scope)) : null;
  }

  /** The S3 method for the object; null if base's function has to decide; undefined if there is none. */
  methodFor(object: Result, environment: Environment): Method | null | undefined {
    if (!(object instanceof Vector || object instanceof Environment || object === NULL)) return null;
    const { attributes } = object;
    if (attributes === null || attributes.classes === null)
      return this.subscripts === null ? null : undefined;
    if (attributes.isS4) return null;
    const method = this.scope.interpreter.methods.forObject(this.generic, null, object, environment);
    return method ?? (this.subscripts === null ? null : undefined);
  }

  protected callMethod(
    method: Method | null,
    environment: Environment,
    object: Result,
    value?: Result,
    owned?: boolean,
  ) {
    this.site ??= new CallSite(this.methodCall, this.scope);
    const callee = method?.function ?? this.scope.interpreter.packages.functionNamed(this.generic);
    return this.site.invoke(callee, environment, method, object, value, owned);
  }

  protected offsetIn(x: AnyVector, first: Result, second: Result | undefined): number {
    if (this.bracket === "$" && typeof first === "string") {
      if (x.attributes !== this.fieldAttributes) {
        this.fieldOffset = offsetOfName(x, first);
        this.fieldAttributes = this.fieldOffset < 0 ? undefined : x.attributes;
      }
      return this.fieldOffset;
    }
    if (second !== undefined) return matrixOffset(x, offsetOf(first), offsetOf(second));
    return typeof first === "string" ? offsetOfName(x, first) : offsetOf(first);
  }
}

function boxed(first: Result, second: Result | undefined): Value[] {
  return second === undefined ? [box(first)] : [box(first), box(second)];
}

export class IndexReader extends IndexSite {
  constructor(bracket: Bracket, call: Call, scope: Scope) {
    super(bracket, bracket, call, call, scope);
  }

  read(object: Result, environment: Environment): Result {
    const x = box(object);
    const method = this.methodFor(x, environment);
    if (method !== undefined) return this.callMethod(method, environment, object);
    if (this.field !== null) {
      this.scope.interpreter.visible = true;
      return this.readField(x, this.field, environment);
    }
    const subscripts = this.subscripts as readonly Node[];
    hold(x);
    const first = subscripts[0](environment);
    let second: Result | undefined;
    if (subscripts.length > 1) {
      hold(first);
      second = subscripts[1](environment);
      release(first);
    }
    release(x);
    this.scope.interpreter.visible = true;
    return this.select(x, first, second, environment);
  }

  private readField(x: Value, name: string, environment: Environment): Result {
    if (x instanceof Vector && x.type === "list") {
      const offset = this.offsetIn(x, name, undefined);
      if (offset >= 0) return unbox(x.data[offset]);
    }
    return this.select(x, name, undefined, environment);
  }

  /** Indexes an object that has no method. */
  select(x: Value, first: Result, second: Result | undefined, environment: Environment): Result {
    const { bracket } = this;
    if (
      x instanceof Vector &&
      (bracket === "[" ? x.type !== "list" && isUnlabelled(x) : bracket === "[[" || x.type === "list")
    ) {
      const cell =
        readCell(x, this.offsetIn(x, first, second)) ??
        (bracket === "[" ? readSlice(x, first, second) : undefined);
      if (cell !== undefined) return unbox(cell);
    } else if (x instanceof Environment && typeof first === "string" && bracket !== "[") {
      return unbox(valueOfBinding(x.binding(first) ?? NULL));
    }
    const context = this.scope.context(this.blamed, environment);
    if (bracket === "[") return unbox(subset(x, boxed(first, second), true, context));
    if (bracket === "$" && typeof first === "string") return unbox(getField(x, first, context));
    return unbox(getElement(x, boxed(first, second), true, context));
  }
}

export class IndexWriter extends IndexSite {
  constructor(bracket: Bracket, setterCall: Call, assignment: Call, scope: Scope) {
    super(bracket, `${bracket}<-`, setterCall, assignment, scope);
  }

  /** Whether what `$` reads from this list is another field's value, by partial matching, or nothing. */
  lacksField(x: AnyVector): boolean {
    return this.field !== null && this.offsetIn(x, this.field, undefined) < 0;
  }

  /** `object` must have no holder but its variable or container for `ownership` to count. */
  write(object: Result, value: Result, ownership: Ownership, environment: Environment): Result {
    const x = box(object);
    const method = this.methodFor(x, environment);
    if (method !== undefined)
      return this.callMethod(method, environment, object, value, ownership === Ownership.Whole);
    if (this.field !== null) {
      const isAliased = x instanceof Vector && x.holders > 1;
      return this.assign(
        x,
        this.field,
        undefined,
        value,
        isAliased ? Ownership.None : ownership,
        environment,
      );
    }
    const subscripts = this.subscripts as readonly Node[];
    hold(x);
    const first = subscripts[0](environment);
    hold(first);
    const second = subscripts.length > 1 ? subscripts[1](environment) : undefined;
    const isAliased = x instanceof Vector && x.holders > 2;
    release(first);
    release(x);
    return this.assign(x, first, second, value, isAliased ? Ownership.None : ownership, environment);
  }

  /** Assigns into an object that has no method. */
  assign(
    x: Value,
    first: Result,
    second: Result | undefined,
    value: Result,
    ownership: Ownership,
    environment: Environment,
  ): Result {
    const { bracket } = this;
    const owned = ownership === Ownership.Whole;
    if (x instanceof Vector) {
      const isCell = ownership !== Ownership.None && (x.type === "list" ? bracket !== "[" : bracket !== "$");
      if (isCell && writeCell(x, this.offsetIn(x, first, second), value, owned)) return x;
      if (isCell && bracket === "[" && writeSlice(x, first, second, value)) return x;
    } else if (x instanceof Environment && typeof first === "string" && first !== "" && bracket !== "[") {
      x.assign(first, value);
      return x;
    }
    const context = this.scope.context(this.blamed, environment);
    if (bracket === "[") return assignSubset(x, boxed(first, second), box(value), owned, context);
    if (bracket === "$" && typeof first === "string")
      return assignField(x, first, box(value), owned, context);
    return assignElement(x, boxed(first, second), box(value), owned, context);
  }
}

function indexForm(bracket: Bracket): Form {
  return (call, scope) => {
    const [object] = call.args;
    if (object === undefined || object === DOTS || object === MISSING) return undefined;
    const objectNode = scope.node(object);
    const reader = new IndexReader(bracket, call, scope);
    return (environment) => reader.read(objectNode(environment), environment);
  };
}

/** `object@name`. Only an S4 object's existing slot is read here. */
const slotForm: Form = (call, scope) => {
  const name = call.args[1];
  if (!hasPlainArguments(call, 2) || name.type !== "symbol") return undefined;
  const objectNode = scope.node(call.args[0]);
  const fallback = fallbackFor("@", call, scope);
  return (environment) => {
    const object = box(objectNode(environment));
    const slot = object.attributes?.isS4 ? getSlot(object, name.name) : undefined;
    scope.interpreter.visible = true;
    return slot === undefined ? fallback(environment, object) : unbox(slot);
  };
};

export const INDEXING_FORMS: Record<string, Form> = {
  "[": indexForm("["),
  "[[": indexForm("[["),
  $: indexForm("$"),
  "@": slotForm,
};
