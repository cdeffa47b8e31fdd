import { mayBeNamed, type Slot } from './draft.ts';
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
      if (blockedFor[name] === index || !mayBeNamed(slots[index], nameOf(name))) continue;
      names[index] = name;
      return;
    }
  };

  for (const index of byUses) {
    const wished = wish(slots[index]);
    if (wished !== undefined) give(index, (rank) => (rank === 0 ? indexOfName(wished) : undefined));
  }
  // Letters that the text holds anyway take no token away.
  const isNew = (letter: number): number => Number(usage.fixedBytes[LETTERS.charCodeAt(letter)] === 0);
  const letters = [...LETTERS].map((_, letter) => letter).sort((one, other) => isNew(one) - isNew(other));
  const parameters = byUses.filter((index) => slots[index].parameterIndex !== undefined);
  const barred = new Set(parameters.flatMap((index) => slots[index].forbidden));
  const open = letters.filter((letter) => !barred.has(LETTERS[letter]));
  const byPosition: number[] = [];
  for (const index of parameters) if (names[index] >= 0) byPosition[slots[index].parameterIndex!] ??= names[index];
  for (const index of parameters) {
    const position = slots[index].parameterIndex!;
    give(index, (rank) => (rank === 0 ? (byPosition[position] ?? open[position]) : undefined));
  }
  const taken = new Set(names);
  const order = [...letters.filter((letter) => taken.has(letter)), ...letters.filter((letter) => !taken.has(letter))];
  for (const index of byUses) give(index, (rank) => order[rank] ?? rank);
  return names;
}
