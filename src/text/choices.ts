/** The places of a sequence whose expressions may be reordered. Each place's choice holds an expression's index. */
export interface Order {
  readonly places: readonly number[];
  readonly after: readonly (readonly number[])[];
}

/** What a choice chooses. The letter goes into the key that it is remembered by. */
export const KIND = {
  absorbed: 'A',
  braces: 'B',
  branches: 'C',
  escapes: 'E',
  guard: 'G',
  ifStatement: 'I',
  separator: 'J',
  parentheses: 'K',
  loopCut: 'L',
  member: 'M',
  number: 'N',
  operator: 'P',
  quote: 'Q',
  operands: 'S',
  boolean: 'T',
  update: 'U',
  whileLoop: 'W',
  spareSemicolon: 'Z',
  order: 'O',
  targets: 'V',
  expression: '=',
} as const;

export interface Choice {
  readonly key: string;
  /** Choices of a kind are sometimes changed together. */
  readonly kind: string;
  readonly count: number;
  readonly initial: number;
  readonly order: Order | undefined;
}

export const choiceKey = (key: string): string => KIND.expression + key;

/** Everything that is open in a spelling. The slots' names come first, and the rest are made as they are met. */
export class Choices {
  readonly values: number[] = [];
  readonly all: Choice[] = [];
  /** Slots that take part in a shorthand property, whose renaming can change more than the name. */
  readonly inShorthand = new Set<number>();
  private readonly byKey = new Map<string, number>();

  constructor(
    readonly slotCount: number,
    private readonly remembered: Readonly<Record<string, number>>,
  ) {
    const name: Choice = { key: '', kind: '', count: 0, initial: 0, order: undefined };
    for (let slot = 0; slot < slotCount; slot++) {
      this.all.push(name);
      this.values.push(0);
    }
  }

  choice(key: string, kind: string, count: number): number {
    const known = this.byKey.get(key);
    if (known !== undefined) return known;
    const value = this.remembered[key];
    return this.add({ key, kind, count, initial: 0, order: undefined }, isOption(value, count) ? value : 0);
  }

  order(key: string, after: readonly (readonly number[])[]): Order {
    const count = after.length;
    const keys = after.map((_, place) => `${key}${count}.${place}`);
    const known = this.byKey.get(keys[0]);
    if (known !== undefined) return this.all[known].order!;
    const remembered = keys.map((placeKey, place) => this.remembered[placeKey] ?? place);
    const placed = new Set<number>();
    const applies = remembered.every(
      (index) =>
        isOption(index, count) &&
        !placed.has(index) &&
        after[index].every((earlier) => placed.has(earlier)) &&
        placed.add(index),
    );
    const order: Order = { places: keys.map((_, place) => this.all.length + place), after };
    keys.forEach((placeKey, place) =>
      this.add({ key: placeKey, kind: KIND.order, count, initial: place, order }, applies ? remembered[place] : place),
    );
    return order;
  }

  private add(choice: Choice, value: number): number {
    this.byKey.set(choice.key, this.all.length);
    this.all.push(choice);
    return this.values.push(value) - 1;
  }
}

const isOption = (value: number | undefined, count: number): boolean =>
  Number.isInteger(value) && value! >= 0 && value! < count;
