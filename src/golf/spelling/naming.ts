import type { Slot } from './draft.ts';
import { indexOfName, LETTERS, nameOf } from './name-table.ts';

/** What a first rendering showed. */
export interface Usage {
  /** How often each slot is written. */
  readonly uses: Int32Array;
  /** How often each byte is written outside the slots' names. */
  readonly fixedBytes: Int32Array;
}

/**
 * Names every slot. Those with a wish get it if they can. The rest, the most used first, take the first letter that
 * is open to them, so that few letters are taken and parameters in one position agree.
 */
export function chooseNames(slots: readonly Slot[], usage: Usage, wish: (slot: Slot) => string | undefined): number[] {
  const names = slots.map(() => -1);
  const byUses = slots.map((_, index) => index).sort((one, other) => usage.uses[other] - usage.uses[one]);
  // blockedFor[name] is the last slot that was found unable to take the name.
  const blockedFor: number[] = [];
  const give = (index: number, candidates: (rank: number) => number | undefined): void => {
    if (names[index] >= 0 || candidates(0) === undefined) return;
    for (const other of slots[index].conflicts) if (names[other] >= 0) blockedFor[names[other]] = index;
    for (let rank = 0, name = candidates(0); name !== undefined; name = candidates(++rank)) {
      if (blockedFor[name] === index || slots[index].forbidden.includes(nameOf(name))) continue;
      names[index] = name;
      return;
    }
  };

  for (const index of byUses) {
    const wished = wish(slots[index]);
    if (wished !== undefined) give(index, (rank) => (rank === 0 ? indexOfName(wished) : undefined));
  }
  const letters = letterOrder(slots, usage);
  const parameters = byUses.filter((index) => slots[index].parameterIndex !== undefined);
  const byPosition: number[] = [];
  for (const index of parameters) if (names[index] >= 0) byPosition[slots[index].parameterIndex!] ??= names[index];
  for (const index of parameters) {
    const position = slots[index].parameterIndex!;
    give(index, (rank) => (rank === 0 ? (byPosition[position] ?? letters[position]) : undefined));
  }
  // Letters that wishes have already taken from the tokens cost nothing more.
  const taken = new Set(names);
  const order = [...letters.filter((letter) => taken.has(letter)), ...letters.filter((letter) => !taken.has(letter))];
  for (const index of byUses) give(index, (rank) => order[rank] ?? rank);
  return names;
}

/** Letters that the text holds anyway come first, and before them those that every slot may have. */
function letterOrder(slots: readonly Slot[], { fixedBytes }: Usage): number[] {
  const forbidden = new Set<string>();
  for (const slot of slots) if (slot.parameterIndex !== undefined) for (const name of slot.forbidden) forbidden.add(name);
  const rank = (letter: number): number =>
    fixedBytes[LETTERS.charCodeAt(letter)] === 0 ? 2 : forbidden.has(LETTERS[letter]) ? 1 : 0;
  return [...LETTERS].map((_, letter) => letter).sort((one, other) => rank(one) - rank(other));
}
