/** Writes the catalogue of rewrites from their doc comments. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { markdownTable } from 'markdown-table';
import ts from 'typescript';
import { packageRoot } from '../src/base/package.ts';
import { REWRITES as SHADER_REWRITES } from '../src/glsl/rewrites/all.ts';
import { REWRITES } from '../src/js/rewrites/all.ts';
import type { RewriteInfo } from '../src/text/steps.ts';

export const CATALOGUE_FILE = join(packageRoot, 'docs', 'catalogue.md');

const LANGUAGES = [
  { title: 'JavaScript', folder: 'src/js/rewrites', rewrites: REWRITES },
  { title: 'GLSL', folder: 'src/glsl/rewrites', rewrites: SHADER_REWRITES },
];

const STAGES: Record<RewriteInfo['stage'], string> = {
  tidy: '### Tidying\n\nThese are applied wherever they can be, after every other change.',
  shape: '### Shaping\n\nThe search tries these at one site or at all, and keeps what packs smaller.',
  polish: '### Polishing\n\nThese come last, as they get in the way of the others.',
};

const INTRODUCTION = `# Catalogue of rewrites

\`npm run catalogue\` writes this page from the comment on each rewrite. The examples are in the
[normal form](rewrites.md), and hold under its assumptions.`;

/** The paragraphs of the comment on the rewrite that a file exports. */
function commentOn(name: string, folder: string): string[] {
  const path = join(packageRoot, folder, `${name}.ts`);
  const { statements } = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const exported = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const declaration = statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .find((each) => each.name.getText() === exported);
  const comment = declaration && ts.getJSDocCommentsAndTags(declaration).findLast(ts.isJSDoc)?.comment;
  const paragraphs = ts.getTextOfJSDocComment(comment)?.split('\n\n') ?? [];
  if (paragraphs.length < 2)
    throw new Error(`${path} needs a comment on ${exported}: an example, then when it is safe.`);
  return paragraphs;
}

function rowOf({ name }: RewriteInfo, folder: string): string[] {
  const [example, ...conditions] = commentOn(name, folder).map((text) =>
    text.replace(/\s*\n\s*/g, ' ').replaceAll('|', '\\|'),
  );
  return [`**${name}**`, example, conditions.join(' ')];
}

export function catalogue(): string {
  const sections = LANGUAGES.flatMap(({ title, folder, rewrites }) => [
    `## ${title}`,
    `Each is one file in \`${folder}/\`, named as it is here.`,
    ...Object.entries(STAGES).flatMap(([stage, heading]) => {
      const rows = rewrites.filter((each) => each.stage === stage).map((each) => rowOf(each, folder));
      return rows.length > 0
        ? [heading, markdownTable([['Rewrite', 'Example', 'When'], ...rows], { alignDelimiters: false })]
        : [];
    }),
  ]);
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(CATALOGUE_FILE, catalogue());
