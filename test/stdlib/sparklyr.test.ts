import { expect, test } from "vitest";
import { rivet } from "../rivet.ts";

test("samples and splits tables in memory, saying that there is no Spark", () => {
  const { stdout, stderr } = rivet([], {
    input: `library(sparklyr)
      flowers <- copy_to(spark_connect(master = "local"), iris)
      parts <- sdf_random_split(flowers, training = 3, test = 1, seed = 1)
      half <- function() collect(sdf_sample(flowers, 0.5, replacement = FALSE, seed = 2))
      cat(names(flowers)[1], sum(sapply(parts, sdf_nrow)), sdf_nrow(parts$test) %in% 20:55, "")
      cat(identical(half(), half()), nrow(half()) %in% 55:95, class(half())[1])`,
  });
  expect(stdout).toBe("Sepal_Length 150 TRUE TRUE TRUE tbl_df");
  expect(stderr).toContain("No Spark is started");
});

test("refuses any other master", () => {
  const { status, stderr } = rivet(["-e", 'sparklyr::spark_connect(master = "yarn")']);
  expect(status).toBe(1);
  expect(stderr).toContain('only master = "local" is supported');
});
