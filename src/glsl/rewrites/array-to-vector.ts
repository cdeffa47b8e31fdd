import { construct } from '../tree/build.ts';
import { isScalar, vectorOf } from '../tree/types.ts';
import { rewrite } from './rewrite.ts';

/**
 * `float a[3] = float[](1., 2., 4.); a[i]` → `vec3 a = vec3(1, 2, 4); a[i]`
 *
 * Safe for two to four scalars that are only ever indexed, as the same indices are allowed for a vector.
 */
export const arrayToVector = rewrite({
  name: 'array-to-vector',
  stage: 'shape',
  on: ['declare'],
  at(node, unit) {
    const { variable, value } = node;
    const { element, length = 0 } = variable.type;
    if (!element || !isScalar(element) || length < 2 || length > 4 || variable.storage !== 'private') return undefined;
    if (value && value.kind !== 'construct') return undefined;
    if (!unit.usesOf(variable).mentions.every(({ parent }) => parent!.kind === 'index')) return undefined;
    return () => {
      const type = vectorOf(element.base!, length);
      unit.rename(variable, { ...variable, type });
      if (value) unit.replace(value, construct(type, value.args));
    };
  },
});
