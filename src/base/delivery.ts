/** What does not reach the browser unchanged through a submission form and an inline script element, and why. */
export const UNDELIVERABLE: readonly (readonly [pattern: RegExp, reason: string])[] = [
  // oxlint-disable-next-line no-control-regex
  [/\0/, 'a NUL byte turns into U+FFFD in the contest page'],
  [/\r/, 'a carriage return turns into a line feed in the contest page'],
  [/\n/, 'a line feed grows to two bytes in the submission form'],
  [/<\/script/i, '`</script` ends the script in the contest page'],
  [/<!--/, '`<!--` can swallow the rest of the contest page'],
  [/\p{Cs}/u, 'half of a surrogate pair cannot be saved as UTF-8'],
];

export const isDeliverable = (code: string): boolean => !UNDELIVERABLE.some(([pattern]) => pattern.test(code));
