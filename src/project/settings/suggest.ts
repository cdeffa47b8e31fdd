/** Edits that turn one word into the other, where swapping two neighbours is one edit. */
function editDistance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= one.length; row++) {
    rows[row] = [row];
    for (let column = 1; column <= other.length; column++) {
      const isSwap = row > 1 && column > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      rows[row][column] = Math.min(
        rows[row - 1][column] + 1,
        rows[row][column - 1] + 1,
        rows[row - 1][column - 1] + Number(one[row - 1] !== other[column - 1]),
        isSwap ? rows[row - 2][column - 2] + 1 : Infinity,
      );
    }
  }
  return rows[one.length][other.length];
}

const bare = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');
const letters = (word: string): string => [...word].sort().join('');

/** The known word that `word` most likely stands for, if any is near enough. */
export function closest(word: string, known: readonly string[]): string | undefined {
  const typed = bare(word);
  const distanceTo = (each: string): number => {
    // The same letters in another order are two words swapped, as in `UpArrow`.
    const isShuffled = letters(typed) === letters(bare(each));
    return Math.min(editDistance(typed, bare(each)), isShuffled ? 1 : Infinity);
  };
  const near = known.filter((each) => distanceTo(each) <= Math.min(2, Math.ceil(typed.length / 3)));
  return near.sort((one, other) => distanceTo(one) - distanceTo(other))[0];
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(meant: string | undefined): string {
  return meant === undefined ? '' : ` Did you mean ${JSON.stringify(meant)}?`;
}
