import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { packageRoot } from '../base/package.ts';
import { bundle } from '../load/bundle/bundle.ts';
import { OFFLINE_POLICY } from '../targets/offline.ts';
import { drivenPage } from './driver.ts';
import type { LiveEntry } from './live-entry.ts';
import { notice } from './notice.ts';
import type { Script } from './script-cache.ts';
import type { Workbench } from './workbench.ts';

const PAGE_FOLDER = join(packageRoot, 'src', 'workbench', 'page');
const OWN_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;
/** Each run of an entry gets a host name of its own. The browser then gives it its own process, which it may hang. */
const FRAME_HOST = /^stage-\w+\.localhost(:\d+)?$/i;
const FRAME_PATH = /^\/(ping|entries\/[^/]+\/scripts\/\w+\/(stage|page))$/;
const PAGE_POLICY =
  `default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; ` +
  `frame-src 'self' http://*.localhost:*; connect-src 'self' http://*.localhost:*`;
const UPDATE_MS = 80;

type Picture = 'reference' | 'packed' | 'difference';

const png = (context: Context, picture: Buffer | undefined): Response | Promise<Response> =>
  picture ? context.body(new Uint8Array(picture), 200, { 'Content-Type': 'image/png' }) : context.notFound();

/** A page says for itself how it is encoded. */
const page = (context: Context, content: string | Uint8Array): Response =>
  context.body(new Uint8Array(Buffer.from(content)), 200, { 'Content-Type': 'text/html' });

/** What may be asked of one entry. No route takes a path, so none can give out a file. */
function entryRoutes(workbench: Workbench): Hono<{ Variables: { live: LiveEntry; script: Script } }> {
  return new Hono<{ Variables: { live: LiveEntry; script: Script } }>()
    .use('/:name/*', async (context, next) => {
      const live = workbench.liveEntries.get(context.req.param('name'));
      if (!live) return context.notFound();
      context.set('live', live);
      return next();
    })
    .get('/:name/breakdown', (context) => context.json(context.var.live.breakdown() ?? null))
    .get('/:name/thumbnail', (context) => png(context, context.var.live.thumbnail?.png))
    .get('/:name/mismatch/:picture{reference|packed|difference}', (context) =>
      png(context, context.var.live.revision?.mismatch?.[context.req.param('picture') as Picture]),
    )
    .get('/:name/download', async (context) => {
      const offer = await context.var.live.download();
      return 'file' in offer ? context.body(new Uint8Array(offer.file)) : context.text(offer.refusal, 409);
    })
    .use('/:name/scripts/:id/*', async (context, next) => {
      const script = context.var.live.scripts.get(context.req.param('id'));
      if (!script) return context.notFound();
      context.set('script', script);
      // Without a host of its own, an entry is still kept apart from the workbench.
      const sandbox = OWN_HOST.test(context.req.header('host')!) ? '; sandbox allow-scripts allow-pointer-lock' : '';
      context.header('Content-Security-Policy', OFFLINE_POLICY + sandbox);
      return next();
    })
    .get('/:name/scripts/:id/locate', (context) => {
      const { message = '', line, column } = context.req.query();
      return context.json(notice(message, line ? context.var.script.locate(Number(line), Number(column)) : undefined));
    })
    .get('/:name/scripts/:id/stage', (context) => {
      const settings = { seed: Number(context.req.query('seed')) || 0, isMuted: context.req.query('muted') === 'true' };
      return page(context, drivenPage(context.var.script, settings));
    })
    .get('/:name/scripts/:id/page', (context) => {
      const { target, content } = context.var.script;
      // With a prelude, a page of its own gets its bytes without asking the server.
      return page(
        context,
        target.playerPage?.(context.req.param('name'), content) ?? target.page(content, { prelude: '' }),
      );
    });
}

export function routes(workbench: Workbench): Hono {
  let pageScript: ReturnType<typeof bundle> | undefined;
  const pageFile = (name: string): Promise<string> => readFile(join(PAGE_FOLDER, name), 'utf8');
  return new Hono()
    .use(async (context, next) => {
      // Another site's name, pointed at this machine, must not let that site read the source.
      const host = context.req.header('host') ?? '';
      const isFrame = FRAME_HOST.test(host) && FRAME_PATH.test(context.req.path);
      if (!OWN_HOST.test(host) && !isFrame) return context.text('The workbench answers only to localhost.', 403);
      context.header('Cache-Control', 'no-store');
      context.header('X-Content-Type-Options', 'nosniff');
      return next();
    })
    .get('/', async (context) =>
      context.html(await pageFile('index.html'), 200, { 'Content-Security-Policy': PAGE_POLICY }),
    )
    .get('/page.css', async (context) => context.body(await pageFile('page.css'), 200, { 'Content-Type': 'text/css' }))
    .get('/page.js', async (context) => {
      const { code } = await (pageScript ??= bundle(join(PAGE_FOLDER, 'main.ts')));
      return context.body(code, 200, { 'Content-Type': 'text/javascript; charset=utf-8' });
    })
    .get('/ping', (context) => context.body(null, 204))
    .get('/events', (context) =>
      streamSSE(context, async (stream) => {
        let wake = (): void => {};
        const onChange = (): void => wake();
        workbench.focus(context.req.query('entry') ?? '');
        workbench.on('change', onChange);
        stream.onAbort(onChange);
        while (!stream.aborted) {
          const changed = new Promise<void>((resolve) => (wake = resolve));
          await stream.writeSSE({ data: JSON.stringify(workbench.state()) });
          await Promise.all([changed, stream.sleep(UPDATE_MS)]);
        }
        workbench.off('change', onChange);
      }),
    )
    .route('/entries', entryRoutes(workbench));
}
