/** Names for an unpacker's variables. They stay behind as globals, so those that the program never mentions come first. */
export function freeNames(count: number, program: string, reservedNames: readonly string[]): string[] {
  const letters = [...'_$ZYXWVUTSRQPONMLKJIHGFEDCBAzyxwvutsrqponmlkjihgfedcba'];
  const mentioned = new Set(program.match(/[\w$]+/g));
  const reserved = new Set(reservedNames);
  const names = [
    ...letters.filter((name) => !mentioned.has(name)),
    ...letters.filter((name) => mentioned.has(name)),
  ].filter((name) => !reserved.has(name));
  for (let number = 0; names.length < count; number++) {
    if (!reserved.has(`_${number}`) && !mentioned.has(`_${number}`)) names.push(`_${number}`);
  }
  return names.slice(0, count);
}
