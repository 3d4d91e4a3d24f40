import { blocksOf } from "../measures/blocks.js";
import { WINDOW_SIZE } from "../measures/window.js";

/** This thread's blocks on their way to be measured, which V8 writes without checks because they are constants. */
export const BATCH = blocksOf(0, () => new Float64Array(WINDOW_SIZE));
