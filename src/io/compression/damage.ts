import { RError } from "../../values/index.ts";

export function damaged(format: string): RError {
  return new RError(`the ${format} data is damaged or cut off`);
}
