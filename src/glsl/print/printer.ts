import { mix } from '../../base/hash.ts';
import type { Choices } from '../../text/choices.ts';
import { choicePiece, namePiece, type Piece, sequencePiece } from '../../text/pieces.ts';
import type { Unit } from '../analysis/unit.ts';
import type { Ordered } from '../lower/groups.ts';
import type { Named, Slots } from '../lower/slots.ts';
import { childrenOf } from '../tree/children.ts';
import type { Node } from '../tree/nodes.ts';

export type Part = Piece | string;

/** What a choice in a shader chooses. JavaScript's kinds are capitals. */
export const KIND = { braces: 'b', form: 'f', list: 'l', number: 'n', order: 'o', update: 'u', swizzle: 'x' } as const;

/** The text that a shader is printed into: a file of its own, or a string in a script. */
export interface Medium {
  readonly choices: Choices;
  /** The draft's slot for each of the shader's own. */
  readonly slotIndices: readonly number[];
  readonly lineBreak: string;
  token(text: string): Piece;
}

/** A number for each node that no other has: its uid, if that will do. */
function findIds(_root: Node, unit: Unit): Map<Node, number> {
  const ids = new Map<Node, number>();
  const taken = new Set<number>();
  for (const node of unit.nodes) {
    let id = node.uid!;
    for (let tries = 1; taken.has(id); tries++) id = mix(id, tries);
    taken.add(id);
    ids.set(node, id);
  }
  return ids;
}

/** What the functions that turn nodes into pieces share. */
export class Printer {
  private readonly ids: Map<Node, number>;
  private readonly built = new Map<Node, Map<number, Piece>>();

  constructor(
    readonly unit: Unit,
    readonly slots: Slots,
    readonly medium: Medium,
  ) {
    this.ids = unit.fact(findIds, unit.root);
  }

  piece(part: Part): Piece {
    return typeof part === 'string' ? this.medium.token(part) : part;
  }

  /** Each string must be one token, or tokens that never need a space between them. */
  join(...parts: Part[]): Piece {
    return this.joinAll(parts);
  }

  joinAll(parts: readonly Part[], separator?: string): Piece {
    const pieces: Piece[] = [];
    parts.forEach((part, index) => {
      if (index > 0 && separator) pieces.push(this.piece(separator));
      if (part !== '') pieces.push(this.piece(part));
    });
    return sequencePiece(pieces);
  }

  name(named: Named): Piece {
    const slot = this.slots.of(named);
    return slot === undefined ? this.piece(named.name) : namePiece(this.medium.slotIndices[slot]);
  }

  /** The parts, as coming from a place in the source. */
  from(origin: number | undefined, ...parts: Part[]): Piece {
    return Object.assign(this.joinAll(parts), { origin: origin ?? -1 });
  }

  /** Lets the nodes that were made for a form be remembered by the one that it stands for. */
  derive(made: Node, from: Node, salt: number): void {
    if (this.ids.has(made)) return;
    this.ids.set(made, mix(this.ids.get(from)!, salt));
    childrenOf(made).forEach((child, position) => this.derive(child, made, position));
  }

  choose(owner: Node, kind: string, count: number, build: (option: number) => Part): Piece {
    return count === 1 ? this.piece(build(0)) : this.chooseByKey(this.keyFor(owner, kind) + count, kind, count, build);
  }

  chooseByKey(key: string, kind: string, count: number, build: (option: number) => Part): Piece {
    return choicePiece(this.medium.choices.choice(key, kind, count), (option) => this.piece(build(option)));
  }

  /** A piece for each place, holding whichever item the order puts there. */
  inAnyOrder<Item>(owner: Node, label: string, { items, after }: Ordered<Item>, print: (item: Item) => Piece): Piece[] {
    if (after.every((earlier, position) => position === 0 || earlier.includes(position - 1))) return items.map(print);
    const printed: Piece[] = [];
    const { places } = this.medium.choices.order(
      `${this.keyFor(owner, KIND.order)}${label}${this.unit.root.uid!.toString(36)}.`,
      after,
    );
    return places.map((place) => choicePiece(place, (index) => (printed[index] ??= print(items[index]))));
  }

  /** Builds a node's piece once for each context, which keeps nested choices from multiplying. */
  once(node: Node, context: number, build: () => Piece): Piece {
    const known = this.built.get(node) ?? this.built.set(node, new Map()).get(node)!;
    if (!known.has(context)) known.set(context, this.from(node.origin, build()));
    return known.get(context)!;
  }

  private keyFor(owner: Node, kind: string): string {
    return `${this.ids.get(owner)!.toString(36)}_${kind}`;
  }
}
