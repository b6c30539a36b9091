/** Assignment to a call: `names(x)[2] <- value` takes `x` apart with getters and rebuilds it with setters. */
import {
  type AnyVector,
  box,
  Call,
  Environment,
  hold,
  RError,
  type Result,
  release,
  symbol,
  type Value,
  Vector,
} from "../../values/index.ts";
import { SetterCall } from "../invocation.ts";
import { CallSite } from "./calls.ts";
import { type Bracket, IndexReader, IndexWriter, Ownership } from "./indexing.ts";
import type { Scope } from "./scope.ts";

const TEMPORARY = symbol("*tmp*");
const BRACKETS: readonly Bracket[] = ["[", "[[", "$"];
// Interned now, so that they know if they are ever shadowed.
for (const bracket of BRACKETS) symbol(`${bracket}<-`);

/** `f<-` for `f`, and `package::f<-` for `package::f`. */
function setterOf(getter: Value): Value {
  if (getter.type === "symbol") return symbol(`${getter.name}<-`);
  if (getter.type === "language" && /^:::?$/.test(getter.calleeName)) {
    return new Call(getter.callee, [getter.args[0], setterOf(getter.args[1])]);
  }
  throw new RError("invalid function in complex assignment");
}

/** One call in the target, such as `[2]` or `names( )`. */
export class Accessor {
  private readonly getterCall: Call;
  private readonly setterCall: Call;
  private getter: CallSite | undefined;
  private setter: CallSite | undefined;
  private reader: IndexReader | undefined;
  /** Null unless this is one of the three brackets. */
  readonly writer: IndexWriter | null;
  /** Whether evaluating the subscripts again could have no effect, so a part changed in place is done with. */
  private readonly isRepeatable: boolean;

  constructor(
    target: Call,
    /** The accessor that works on what this one gets, if any. */
    readonly next: Accessor | null,
    assignment: Call,
    private readonly scope: Scope,
  ) {
    const args = [TEMPORARY, ...target.args.slice(1)];
    const names = [...(target.names ?? args.map(() => "")), "value"];
    this.getterCall = new Call(target.callee, args, target.names);
    this.setterCall = new SetterCall(
      assignment,
      setterOf(target.callee),
      [...args, assignment.args[1]],
      names,
    );
    this.isRepeatable = args.every(({ type }) => type !== "language");
    const bracket = BRACKETS.find((each) => each === target.calleeName);
    this.writer = bracket ? new IndexWriter(bracket, this.setterCall, assignment, scope) : null;
  }

  /** The writer, unless its function has been redefined. */
  private get builtinWriter(): IndexWriter | null {
    const { callee } = this.setterCall;
    return callee.type === "symbol" && callee.shadowed ? null : this.writer;
  }

  /** Gives `object` with `value` put where this accessor and the next ones lead. */
  replace(object: Result, value: Result, ownership: Ownership, environment: Environment): Result {
    if (this.next === null) return this.set(object, value, ownership, environment);
    hold(object);
    const part = this.get(object, environment);
    const partOwnership = this.ownershipOf(part, object, ownership, environment);
    const isInPlace = partOwnership === Ownership.Whole && (part as AnyVector).holders === 1;
    const changed = this.next.replace(part, value, partOwnership, environment);
    release(object);
    if (isInPlace && changed === part && this.isRepeatable) return object;
    hold(changed);
    const result = this.set(object, changed, ownership, environment);
    release(changed);
    return result;
  }

  private ownershipOf(
    part: Result,
    object: Result,
    ownership: Ownership,
    environment: Environment,
  ): Ownership {
    if (!(part instanceof Vector) || part.holders > 1 || this.scope.interpreter.alwaysCopy)
      return Ownership.None;
    if (part.holders === 0) return Ownership.Whole;
    const writer = this.builtinWriter;
    const isOwned = object instanceof Environment ? object.traits === null : ownership !== Ownership.None;
    if (writer === null || writer.bracket === "[" || !isOwned) return Ownership.None;
    if (object instanceof Vector && writer.lacksField(object)) return Ownership.None;
    const method = writer.methodFor(box(object), environment);
    if (method === undefined) return object instanceof Environment ? Ownership.Whole : ownership;
    return method?.function.type === "builtin" ? Ownership.Elements : Ownership.None;
  }

  private get(object: Result, environment: Environment): Result {
    if (this.builtinWriter !== null) {
      this.reader ??= new IndexReader(this.builtinWriter.bracket, this.getterCall, this.scope);
      return this.reader.read(object, environment);
    }
    this.getter ??= new CallSite(this.getterCall, this.scope);
    return this.getter.invoke(this.getter.callee(environment), environment, null, object);
  }

  private set(object: Result, value: Result, ownership: Ownership, environment: Environment): Result {
    const writer = this.builtinWriter;
    if (writer !== null) return writer.write(object, value, ownership, environment);
    this.setter ??= new CallSite(this.setterCall, this.scope);
    const owned = ownership === Ownership.Whole;
    return this.setter.invoke(this.setter.callee(environment), environment, null, object, value, owned);
  }
}

/** The accessor that works on the variable itself, which leads to the others. */
export function accessorsOf(assignment: Call, scope: Scope): Accessor {
  let accessor: Accessor | null = null;
  for (let target = assignment.args[0]; target.type === "language"; target = target.args[0]) {
    accessor = new Accessor(target, accessor, assignment, scope);
  }
  return accessor as Accessor;
}
