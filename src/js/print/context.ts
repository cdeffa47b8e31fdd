// A context is the least precedence that may stand at a place without parentheses, plus flags.

export const COMMA = 0;
export const ASSIGNMENT = 1;
export const CONDITIONAL = 2;
export const UNARY = 15;
export const UPDATE = 16;
/** `new X` and `a?.b`, which a following `.` or `(` would change. */
export const LEFT_SIDE = 17;
export const MEMBER = 18;
export const PRECEDENCE = 31;

/** At the start of a statement: `{`, `function` and `class` would be misread. */
export const STATEMENT_START = 32;
/** At the start of an arrow's body: `{` would be. */
export const BODY_START = 64;
/** At the start of a loop's head or of a statement: `let` and `async` would be. */
export const HEAD_START = 128;
export const STARTS = STATEMENT_START | BODY_START | HEAD_START;
/** In a loop's initialiser, where `in` ends the expression. */
export const NO_IN = 256;
/** Nothing reads the value. */
export const UNUSED = 512;
/** Before a `.`, which an integer would take for its own. */
export const BEFORE_DOT = 1024;
/** The callee of `new`, which would take a call's arguments for its own. */
export const CONSTRUCTOR = 2048;
/** An operand of `??`, which does not mix with `&&` or `||`. */
export const BESIDE_COALESCE = 4096;
/** An argument after the first. V8 refuses `f([1],[a]=b)`, though it is valid. */
export const LATER_ARGUMENT = 8192;

export const STATEMENT = STATEMENT_START | HEAD_START | UNUSED;

const LEVELS = [
  '??',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== != === !==',
  '< > <= >= in instanceof',
  '<< >> >>>',
  '+ -',
  '* / %',
  '**',
];

export const OPERATOR_PRECEDENCE: Readonly<Record<string, number>> = Object.fromEntries(
  LEVELS.flatMap((level, index) => level.split(' ').map((operator) => [operator, CONDITIONAL + 1 + index])),
);
