import type { Host, OwnPage } from '../../js/analysis/host.ts';

/** The markup round a page's script. */
export interface Frame extends Pick<Host, 'globals'> {
  readonly ownPage: OwnPage;
  /** Whether a script that follows the markup is in its right place. Otherwise a `<body>` must come between. */
  readonly isReady: boolean;
  /** Where the markup's `<body` ends, if it has such a tag with attributes. */
  readonly bodyNameEnd?: number;
  /** What must follow the script. */
  readonly after: string;
  /** Why the script must run while the page loads, as the end of "because…". */
  readonly earlyStart?: string;
  /** Whether `load` waits for something in the markup, such as an image. */
  readonly delaysLoad?: boolean;
  /** The page as its author wrote it, before and after the script. */
  readonly original: readonly [before: string, after: string];
}

/** A module's page has nothing but a body, and like its entry no doctype. */
export const EMPTY_FRAME: Frame = {
  globals: {},
  ownPage: { markup: '', isEmpty: true, ids: [], canvasIds: [], words: [], hasOpaqueCode: false },
  isReady: false,
  after: '',
  original: ['<body>', ''],
};
