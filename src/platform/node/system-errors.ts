/** Node's errors as `HostError`s. */
import { HostError } from "../../host/files.ts";

/** Where Node's wording differs from C's, which R's messages quote. */
const REASONS = new Map([
  ["EEXIST", "File exists"],
  ["EISDIR", "Is a directory"],
  ["ELOOP", "Too many levels of symbolic links"],
  ["ENAMETOOLONG", "File name too long"],
  ["EXDEV", "Invalid cross-device link"],
]);

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function translatingErrors<Outcome>(action: () => Outcome): Outcome {
  try {
    return action();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined || !(error instanceof Error)) throw error;
    const reason = /^\w+: ([^,]+),/.exec(error.message)?.[1] ?? error.message;
    throw new HostError(REASONS.get(code) ?? reason[0].toUpperCase() + reason.slice(1));
  }
}

/** For questions whose failure is itself the answer. */
export function orNull<Outcome>(action: () => Outcome): Outcome | null {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return null;
  }
}
