const MOST_ENTRIES = 500;

/** Keeps what was compiled from a pattern or format, and starts afresh when a script has used very many. */
export class Memo<Compiled> {
  private readonly entries = new Map<string, Compiled>();

  get(source: string, compile: (source: string) => Compiled): Compiled {
    let compiled = this.entries.get(source);
    if (compiled === undefined) {
      if (this.entries.size >= MOST_ENTRIES) this.entries.clear();
      compiled = compile(source);
      this.entries.set(source, compiled);
    }
    return compiled;
  }
}
