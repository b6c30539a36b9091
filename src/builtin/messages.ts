/** Error messages that many builtins share. */

export const invalidArgument = (name: string): string => `invalid '${name}' argument`;
export const invalidValue = (name: string): string => `invalid '${name}' value`;
export const unsupportedArgument = (name: string): string => `argument '${name}' is not supported in Rivet`;
