import type { Contest, ShimValue } from './contests.ts';
import { escapeHtml, scriptLiteral } from './html.ts';

export interface StageOptions {
  /** A script to run before the shim. It is sent a `shimready` event just before the entry starts. */
  readonly prelude?: string;
  /** Leaves out the site's trial run of an entry that mentions `eval`. A reference is not what gets submitted. */
  readonly isReference?: boolean;
  /** Shows the site's start button when the entry seems to make sound. */
  readonly waitsForClick?: boolean;
}

/** A content security policy that lets an entry run and draw, and load nothing. */
export const OFFLINE_POLICY = `default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'`;

const WEBGL_EXTENSIONS = [
  'OES_texture_float',
  'OES_texture_float_linear',
  'OES_standard_derivatives',
  'EXT_texture_filter_anisotropic',
  'WEBGL_compressed_texture_s3tc',
];

const SHIM_VALUES: Record<Exclude<ShimValue, 'other'>, string> = {
  canvas: 'canvas',
  body: 'document.body',
  document: 'document',
  context2d: `canvas.getContext('2d')`,
  webgl: `canvas.getContext('webgl', { antialias: true, stencil: true })`,
};

const SITES = {
  js1k: {
    markup:
      '<style>html,body{margin:0;padding:0;border:0;width:100%;height:100%}</style>\n' +
      '<body><canvas style="display:block"></canvas>',
    setUp: `canvas.style.width = innerWidth + 'px';
  canvas.style.height = innerHeight + 'px';`,
  },
  js1024: {
    markup:
      '<style>*{margin:0;padding:0;box-sizing:border-box}html{height:100%}#a{position:relative;display:block}</style>\n' +
      '<body id="b"><canvas id="a"></canvas><script type="text" id="entry"></script>',
    setUp: `entry.text = code;
  window.title = document.title;
  window.M = /Android|iPhone|iPad|iPod/i.test(navigator.userAgent);
  window.start_demo = (button) => {
    button.remove();
    run();
  };`,
  },
};

/** JS1024 reads a packed entry's source by running it once with `eval` turned into a throw. */
const TRIAL_RUN = String.raw`if (code.includes('eval')) {
    try {
      (0, eval)(code.replace(/eval(?=[(\x60])/g, 'throw'));
    } catch (thrown) {
      source = String(thrown);
    }
  }`;

const START_ON_CLICK = `if (/AudioContext|Oscillator|speak|play/.test(source)) {
    document.body.insertAdjacentHTML('beforeend',
      '<button style="position:fixed;inset:0;margin:auto;width:8em;height:3em" onclick="start_demo(this)">PLAY</button>');
  } else run();`;

/** The document an entry runs in: the contest's globals, and a canvas that fills the window. */
export function stagePage(contest: Contest, code: string, options: StageOptions = {}): string {
  const { markup, setUp } = SITES[contest.site];
  const inspects = contest.site === 'js1024' && !options.isReference;
  const steps = [
    setUp,
    ...Object.entries(contest.globals).flatMap(([name, value]) => {
      if (value === 'other') return [];
      const assignment = `window.${name} = ${SHIM_VALUES[value]};`;
      if (value !== 'webgl') return assignment;
      return [assignment, `for (const name of ${JSON.stringify(WEBGL_EXTENSIONS)}) ${name}?.getExtension(name);`];
    }),
    ...(options.prelude ? [`dispatchEvent(new Event('shimready'));`] : []),
    ...(inspects ? ['let source = code;', TRIAL_RUN] : []),
    inspects && options.waitsForClick ? START_ON_CLICK : 'run();',
  ];
  return `<!doctype html>
<meta charset="utf-8">
${options.prelude ? `<script>${options.prelude}</script>\n` : ''}${markup}<script>
{
  const code = ${scriptLiteral(code)};
  const run = () => document.body.append(Object.assign(document.createElement('script'), { text: code }));
  const canvas = document.querySelector('canvas');
  canvas.width = innerWidth;
  canvas.height = innerHeight;
  ${steps.join('\n  ')}
}
</script>`;
}

/** The entry as its contest shows it, in one file that opens from disk. */
export function shimPage(contest: Contest, name: string, code: string): string {
  const stage = stagePage(contest, code, { waitsForClick: true });
  const title = `<title>${escapeHtml(name)}</title>`;
  if (contest.site === 'js1024') return `${stage}\n${title}\n`;
  return `<!doctype html>
<meta charset="utf-8">
${title}
<style>
  body { margin: 0; height: 100vh; display: grid; grid-template-rows: 50px 1fr; overflow: hidden; font: 15px monospace }
  header { display: flex; gap: 1em; align-items: center; padding: 0 1em; background: #111; color: #999 }
  header b { color: #fff }
  header button { margin-left: auto }
  iframe { width: 100%; height: 100%; border: 0 }
</style>
<header>
  <b>${escapeHtml(name)}</b> ${contest.title}, ${Buffer.byteLength(code)} bytes
  <button onclick="reload()">Restart</button>
</header>
<iframe onload="contentWindow.focus()"></iframe>
<script>
  function reload() {
    const frame = document.querySelector('iframe');
    // The entry measures its window once, so the frame must be laid out before it starts.
    frame.getBoundingClientRect();
    frame.srcdoc = ${scriptLiteral(stage)};
  }
  addEventListener('orientationchange', reload);
  reload();
</script>
`;
}
