/** The state that code can read and write is a set of bits: these, then one for each variable and object field. */

/** The page, and every object that analysis has lost sight of. */
export const HOST = 1n;
export const RANDOM = 2n;
/** The contest canvas's pixels and drawing state. */
export const DRAWING = 4n;
export const CANVAS_SIZE = 8n;
/** Written by code that may jump or throw. */
export const CONTROL = 16n;
/** Read by code that makes an object, which has an identity of its own each time. */
export const FRESH = 32n;
/** `this`, which does not exist until `super(…)` has run. */
export const RECEIVER = 64n;
export const FIRST_FREE_BIT = 128n;

export const OUTSIDE = HOST | RANDOM | DRAWING | CANVAS_SIZE;
export const EVERYWHERE = -1n;
