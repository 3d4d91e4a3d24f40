import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.CUTLINE_TEST_SEED ?? 1) });
