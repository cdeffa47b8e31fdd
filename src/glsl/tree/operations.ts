/** What the operators give for two numbers, with a truth as 0 or 1. NaN stands for what GLSL leaves undefined. */
type Operations = Readonly<Record<string, (left: number, right: number) => number>>;

const COMPARISONS: Operations = {
  '<': (left, right) => Number(left < right),
  '>': (left, right) => Number(left > right),
  '<=': (left, right) => Number(left <= right),
  '>=': (left, right) => Number(left >= right),
  '==': (left, right) => Number(left === right),
  '!=': (left, right) => Number(left !== right),
};

export const isComparison = (operator: string): boolean => operator in COMPARISONS;
export const isLogical = (operator: string): boolean => ['&&', '||', '^^'].includes(operator);

export const FLOAT_OPERATIONS: Operations = {
  ...COMPARISONS,
  '+': (left, right) => Math.fround(left + right),
  '-': (left, right) => Math.fround(left - right),
  '*': (left, right) => Math.fround(left * right),
  '/': (left, right) => Math.fround(left / right),
};

const isShift = (left: number, right: number): boolean => left >= 0 && right >= 0 && right < 31;

/** They do not wrap round, so the caller must see that a result is in range. */
export const INTEGER_OPERATIONS: Operations = {
  ...COMPARISONS,
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => (left >= 0 && right > 0 ? Math.floor(left / right) : NaN),
  '%': (left, right) => (left >= 0 && right > 0 ? left % right : NaN),
  '<<': (left, right) => (isShift(left, right) ? left * (1 << right) : NaN),
  '>>': (left, right) => (isShift(left, right) ? left >>> right : NaN),
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '&&': (left, right) => Number(left !== 0 && right !== 0),
  '||': (left, right) => Number(left !== 0 || right !== 0),
  '^^': (left, right) => Number(left !== right),
};
