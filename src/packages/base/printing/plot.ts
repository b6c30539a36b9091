import { generic } from "../../../builtin/index.ts";

export const plot = generic("plot(x, y, ...)", "Draw a picture of an object.");
