import type { Contest } from './contests.ts';

/**
 * The document that a site gives an entry. Where a style stands matters: setting `b.style` loses an inline one, and
 * setting `b.innerHTML` loses a sheet inside the body.
 */
export interface Page {
  /** The opening tag of the document. */
  readonly root: string;
  /** The body, up to the shim's script. */
  readonly body: string;
  /** The content security policy. */
  readonly policy?: string;
  /** Names that the page declares with `var`, so that a script cannot declare them with `let`. */
  readonly declared: readonly string[];
  /** Statements that run before the entry. They see `canvas`, and the entry's text as `code`. */
  readonly setUp: readonly string[];
}

const FILL_WINDOW = ['canvas.width = innerWidth;', 'canvas.height = innerHeight;'];
const FULL_SIZE = 'margin:0;padding:0;border:0;width:100%;height:100%';

export const PAGES: Readonly<Record<Contest['page'], Page>> = {
  'js1k-2012': {
    root: '<html>',
    body: '<body>\n<canvas id="c"></canvas>\n',
    declared: ['a', 'b', 'c'],
    setUp: [],
  },
  'js1k-2019': {
    root: `<html style="${FULL_SIZE}">`,
    body: `<body style="${FULL_SIZE}"><canvas style="display:block"></canvas>`,
    policy: [
      `default-src 'none'`,
      `script-src 'unsafe-inline' 'unsafe-eval'`,
      `style-src 'unsafe-inline' data:`,
      ...['img', 'media', 'worker', 'frame', 'object'].map((kind) => `${kind}-src data:`),
    ].join('; '),
    declared: [],
    setUp: [
      // The real shim works from outside the frame.
      'document.currentScript.remove();',
      ...FILL_WINDOW,
      `canvas.style.width = innerWidth + 'px';`,
      `canvas.style.height = innerHeight + 'px';`,
    ],
  },
  js1024: {
    root: '<html>',
    body:
      '<body id="b">\n<canvas id="a"></canvas>\n' +
      '<style>*{margin:0;padding:0;box-sizing:border-box}html{height:100%;touch-action:pan-x pan-y}' +
      '#a{position:relative;display:block}</style>\n<script type="text" id="entry"></script>\n',
    declared: ['title', 'M'],
    setUp: [
      ...FILL_WINDOW,
      'entry.text = code;',
      'window.title = document.title;',
      'window.M = /Android|iPhone|iPad|iPod/i.test(navigator.userAgent);',
      'window.start_demo = (button) => { (0, eval)(code); button.remove(); };',
    ],
  },
};
