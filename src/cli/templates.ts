import type { ContestName } from '../targets/targets.ts';

/** What `init` starts a project with. */
export interface Template {
  /** Left out for the default. */
  readonly contest?: ContestName;
  /** For `tsconfig.json`. A template with no TypeScript has none. */
  readonly types?: readonly string[];
  /** Each file in `entries/`, with its name in `templates/`. The first is the entry. */
  readonly files: Readonly<Record<string, string>>;
}

/** The first is the default. */
export const TEMPLATES: Readonly<Record<string, Template>> = {
  canvas: { types: ['kilogolf/js1k'], files: { 'demo.ts': 'canvas.ts' } },
  terrain: { types: ['kilogolf/js1k'], files: { 'demo.ts': 'terrain.ts' } },
  intro: { contest: 'intro', types: [], files: { 'demo.ts': 'intro.ts' } },
  webgl: {
    contest: 'js1k-webgl',
    types: ['kilogolf/js1k-webgl'],
    files: { 'demo.ts': 'webgl.ts', 'scene.frag': 'webgl.frag' },
  },
  dweet: { contest: 'dwitter', types: ['kilogolf/dwitter'], files: { 'demo.ts': 'dweet.ts' } },
  shader: { contest: 'js1024-shader', files: { 'demo.frag': 'shader.frag' } },
};
