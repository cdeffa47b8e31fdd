import type { Identifier, Node } from 'estree';
import { escapeText } from '../../base/string-literal.ts';
import type { Choices } from '../../text/choices.ts';
import { choicePiece, namePiece, type Piece, sequencePiece, TOKEN, tokenPiece } from '../../text/pieces.ts';

export type Part = Piece | string;

/** The quote around an arrow function that is printed as a string. */
export const CODE_QUOTE = '"';

/** Text in another language, for which the program's strings hold placeholders. */
export interface Embedding {
  /** Its one group matches a placeholder. */
  readonly pattern: RegExp;
  /** The text must need no escape between any quotes. */
  pieceFor(placeholder: string, token: (text: string) => Piece): Piece;
}

/** Tokens are shared between prints, since most recur. */
const tokens = new Map<string, Piece>();
const MOST_TOKENS = 20000;

/** What the functions that turn nodes into pieces share. */
export class Printer {
  private readonly built = new Map<object, (number | Piece)[]>();
  private inner: Printer | undefined;

  constructor(
    readonly choices: Choices,
    private readonly ids: Map<Node, number>,
    private readonly embedding?: Embedding,
    /** How many strings of code this printer is inside. */
    readonly quoteDepth = 0,
  ) {}

  /** The printer for code inside a string. */
  quoted(): Printer {
    return (this.inner ??= new Printer(this.choices, this.ids, this.embedding, this.quoteDepth + 1));
  }

  piece(part: Part): Piece {
    if (typeof part !== 'string') return part;
    let text = part;
    for (let depth = 0; depth < this.quoteDepth; depth++) text = escapeText(text, CODE_QUOTE);
    let token = tokens.get(text);
    if (!token) {
      if (tokens.size === MOST_TOKENS) tokens.clear();
      tokens.set(text, (token = tokenPiece(text)));
    }
    return token;
  }

  /** A string or a stretch of a template as it is written, with what its placeholders stand for. */
  filledIn(written: string): Piece {
    const { embedding } = this;
    const fill = (part: string, index: number): Part =>
      index % 2 === 0 ? part : embedding!.pieceFor(part, (text) => this.piece(text));
    return embedding ? this.joinAll(written.split(embedding.pattern).map(fill)) : this.piece(written);
  }

  /** Each string must be one token, or tokens that never need a space between them. */
  join(...parts: Part[]): Piece {
    return this.joinAll(parts);
  }

  joinAll(parts: readonly Part[], separator?: string): Piece {
    const pieces: Piece[] = [];
    for (let index = 0; index < parts.length; index++) {
      if (index > 0 && separator) pieces.push(this.piece(separator));
      if (parts[index] !== '') pieces.push(this.piece(parts[index]));
    }
    return pieces.length === 1 ? pieces[0] : sequencePiece(pieces);
  }

  name(node: Identifier): Piece {
    return node.slot === undefined ? this.piece(node.name) : namePiece(node.slot);
  }

  idOf(node: Node): string {
    return (this.ids.get(node) ?? 0).toString(36);
  }

  /** Lets a node that the printer made be remembered by the one that it stands for. */
  derive<Made extends Node>(made: Made, from: Node): Made {
    this.ids.set(made, this.ids.get(from) ?? 0);
    made.origin = from.origin;
    return made;
  }

  /** A choice that belongs to a node or to a key made from one. */
  choose(owner: Node | string, kind: string, count: number, build: (option: number) => Part): Piece {
    if (count === 1) return this.piece(build(0));
    const key = `${typeof owner === 'string' ? owner : this.idOf(owner)}${kind}${count}`;
    return this.chooseBy(this.choices.choice(key, kind, count), build);
  }

  chooseBy(choice: number, build: (option: number) => Part): Piece {
    return choicePiece(choice, (option) => this.piece(build(option)));
  }

  /** Builds a node's piece once for each context, which keeps nested choices from multiplying. */
  once(node: Node, context: number, build: () => Piece): Piece {
    let known = this.built.get(node);
    if (!known) this.built.set(node, (known = []));
    const index = known.indexOf(context);
    if (index >= 0) return known[index + 1] as Piece;
    const piece = withOrigin(build(), node);
    known.push(context, piece);
    return piece;
  }
}

export function withOrigin(piece: Piece, { origin }: Node): Piece {
  if (origin === undefined || piece.origin >= 0) return piece;
  const own = piece.kind === TOKEN ? sequencePiece([piece]) : piece;
  own.origin = origin;
  return own;
}
