/** A package's data sets, each read from its `data/` folder on first use. */
import { fieldOf, type ListVector, NULL, RPromise, share, symbol } from "../../values/index.ts";
import type { Interpreter } from "../interpreter.ts";
import type { PackageSource } from "./manifest.ts";

export class DataSets {
  private readonly topics = new Map<string, string>();
  private readonly promises = new Map<string, RPromise>();

  constructor(
    private readonly source: PackageSource,
    private readonly interpreter: Interpreter,
  ) {
    for (const [topic, ...names] of source.manifest.data)
      for (const name of names) this.topics.set(name, topic);
  }

  names(): Iterable<string> {
    return this.topics.keys();
  }

  binding(name: string): RPromise | undefined {
    const topic = this.topics.get(name);
    if (topic === undefined) return undefined;
    const { topLevel, base } = this.interpreter;
    // Reading R's file format belongs to a later layer, so this asks base for it.
    const read = () => {
      const objects = topLevel.invoke("base:::.readDataTopic", [this.source.name, topic]) as ListVector;
      return share(fieldOf(objects, name) ?? NULL);
    };
    const promise = this.promises.get(name) ?? new RPromise(symbol(name), base, read, undefined, false);
    this.promises.set(name, promise);
    return promise;
  }
}
