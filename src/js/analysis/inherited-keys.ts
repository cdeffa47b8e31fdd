/** The keys that built-in values have, as of ES2025. Asking the host would make the output depend on Node's version. */
const keys = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(' ').split(' '));

const OF_OBJECTS =
  'constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf __proto__ ' +
  '__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__';

export const OBJECT_KEYS = keys(OF_OBJECTS);

export const FUNCTION_KEYS = keys(OF_OBJECTS, 'apply arguments bind call caller length name prototype');

/** Booleans have some of these, and no others. */
export const NUMBER_KEYS = keys(OF_OBJECTS, 'toExponential toFixed toPrecision');

export const STRING_KEYS = keys(
  OF_OBJECTS,
  'anchor at big blink bold charAt charCodeAt codePointAt concat endsWith fixed fontcolor fontsize includes indexOf',
  'isWellFormed italics lastIndexOf length link localeCompare match matchAll normalize padEnd padStart repeat replace',
  'replaceAll search slice small split startsWith strike sub substr substring sup toLocaleLowerCase toLocaleUpperCase',
  'toLowerCase toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart',
);

export const ARRAY_KEYS = keys(
  OF_OBJECTS,
  'at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap forEach includes',
  'indexOf join keys lastIndexOf length map pop push reduce reduceRight reverse shift slice some sort splice toReversed',
  'toSorted toSpliced unshift values with',
);
