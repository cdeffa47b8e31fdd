import { utf8Text } from '../../base/bytes.ts';
import { checkDelivery } from '../rules/delivery.ts';
import type { Target } from '../target.ts';
import { SHADER_PAGE, shaderPage } from './page.ts';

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
  assemble: ({ file }) => file,
  scriptOf: utf8Text,
  measure: (file) => file.length,
  checkSource: () => [],
  checkText: () => [],
  checkFile: (file) => checkDelivery(utf8Text(file)),
  cautions: () => [],
  page: (content, options) => shaderPage(utf8Text(content), options),
  playerPage: (title, file) => shaderPage(utf8Text(file), { title }),
};
