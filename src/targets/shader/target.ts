import { toBytes, utf8Text } from '../../base/bytes.ts';
import { checkDelivery } from '../rules/delivery.ts';
import type { Caution, Target } from '../target.ts';
import { SHADER_PAGE, shaderPage } from './page.ts';

/** The page's own text goes on where the entry's first and last lines are, which a directive or a comment cannot share. */
function withOwnLines(text: string): string {
  const lines = text.split('\n');
  const before = /^[^;{]*#/.test(lines[0]) ? '\n' : '';
  return before + text + (/#|\/\//.test(lines.at(-1)!) ? '\n' : '');
}

/** GLSL has no other way to end a directive, so a line feed breaks no rule here. */
function lineFeedCautions(text: string): Caution[] {
  const message = 'The entry has line feeds, and a submission form may count each as two bytes.';
  return text.includes('\n') ? [{ message, offset: text.indexOf('\n') }] : [];
}

/** JS1024's category for a lone fragment shader. GLSL can reach nothing that a rule forbids. */
export const js1024Shader: Target = {
  name: 'js1024-shader',
  title: 'JS1024 shader',
  extension: 'frag',
  unit: 'bytes',
  budget: 1024,
  ecmaVersion: 2025,
  globals: {},
  shaderPage: SHADER_PAGE,
  compressors: ['none'],
  assemble: ({ file }) => toBytes(withOwnLines(utf8Text(file))),
  scriptOf: utf8Text,
  measure: (file) => file.length,
  checkSource: () => [],
  checkText: () => [],
  checkFile: (file) => checkDelivery(utf8Text(file).replaceAll('\n', ' ')),
  cautions: lineFeedCautions,
  page: (content, options) => shaderPage(utf8Text(content), options),
  playerPage: (title, file) => shaderPage(utf8Text(file), { title }),
};
