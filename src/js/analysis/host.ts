/**
 * What a shim's name holds. Nothing may be assumed of `other` or `locked`. A `locked` name cannot be set on the live
 * site, where it is the document, and does not exist in the shim that the site offers for download.
 */
export type ShimValue = 'canvas' | 'body' | 'context2d' | 'webgl' | 'document' | 'locked' | 'other';

/**
 * What a venue that calls the entry for every frame may have as well. `rgba` makes a colour of truncated channels, and
 * `frames` is the frame hook. The page goes on using a `shared` name, and keeps the entry itself under an `entry` one.
 */
export type FrameValue = 'Math.sin' | 'Math.cos' | 'Math.tan' | 'rgba' | 'frames' | 'shared' | 'entry';

/** Whether analysis knows what a name of this kind holds. */
export const isKnownValue = (value: ShimValue | FrameValue): boolean =>
  !['other', 'locked', 'shared', 'entry'].includes(value);

/** A page that is the program's own, as it is before the program runs. */
export interface OwnPage {
  /** What stands before the program. A module has nothing there. */
  readonly markup: string;
  /** Whether it has no element, so that the optimiser may add its own. */
  readonly isEmpty: boolean;
  /** The ids and names of its elements, which are globals too. */
  readonly ids: readonly string[];
  /** Those that name one canvas and nothing else. */
  readonly canvasIds: readonly string[];
  /** Every word in the code that the markup holds, and the name of each handler there. */
  readonly words: readonly string[];
  /** Whether that code may do more to the program than to use the globals that it names. */
  readonly hasOpaqueCode: boolean;
}

/** What a program finds where it runs. */
export interface Host {
  /** The newest syntax allowed, as a year. */
  readonly ecmaVersion: number;
  /** The names the shim takes, and what each holds. */
  readonly globals: Readonly<Record<string, ShimValue | FrameValue>>;
  /** Given if the canvas starts at the same size on every screen, in its first state. */
  readonly canvasSize?: { readonly width: number; readonly height: number };
  /** The page's own GLSL round a lone shader, exactly as it is joined. */
  readonly shaderPage?: { readonly before: string; readonly after: string };
  readonly ownPage?: OwnPage;
}

/** Whether the entry is the body of a function, which the venue calls for every frame. */
export const callsFrames = ({ globals }: Host): boolean => Object.values(globals).includes('frames');
