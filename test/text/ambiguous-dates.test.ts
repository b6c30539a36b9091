import { expect, test } from "vitest";
import { rivet } from "../rivet.ts";

// GNU R reads these as dates in the year 31.
test.each(["as.Date", "as.POSIXct"])("%s asks for a format when the year comes last", (name) => {
  const { status, stderr } = rivet(["-e", `${name}("31/01/2024")`]);
  expect(status).toBe(1);
  expect(stderr).toContain('format = "%d/%m/%Y"');
});
