/** Combines two hashes into a 30-bit one, which the engine keeps unboxed. */
export function mix(first: number, second: number): number {
  const product = Math.imul(first ^ (second + 0x9e3779b9 + (first << 6)), 0x85ebca6b);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}
