/** R's values. Other layers import them from here. */
export * from "./allocator.ts";
export * from "./attributes.ts";
export * from "./bindings.ts";
export * from "./constructors.ts";
export * from "./context.ts";
export * from "./copying.ts";
export * from "./environment.ts";
export * from "./errors.ts";
export * from "./functions.ts";
export * from "./inspection.ts";
export * from "./language.ts";
export * from "./missing.ts";
export * from "./objects.ts";
export * from "./scalar.ts";
export * from "./sharing.ts";
export * from "./value.ts";
export * from "./vector.ts";
