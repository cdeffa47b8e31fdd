import { fromBytes, toBytes, utf8Text } from '../../base/bytes.ts';
import { shortestLiteral } from '../../base/string-literal.ts';
import { SCRIPT_COMPRESSORS } from '../../compress/compressors.ts';
import { checkDelivery } from '../rules/delivery.ts';
import type { Target } from '../target.ts';
import { findCautions } from './cautions.ts';
import type { Contest } from './contests.ts';
import { entryPage, playerPage } from './page.ts';
import { checkConduct, checkGolfed, needsEval } from './rules.ts';

export function shimTarget(contest: Contest): Target {
  const { name, title, budget, ecmaVersion, globals } = contest;
  return {
    name,
    title,
    budget,
    extension: 'js',
    unit: 'bytes',
    ecmaVersion,
    globals,
    compressors: SCRIPT_COMPRESSORS,
    assemble({ file, text }) {
      const script = fromBytes(file);
      const isUnfit = script.trim() === text.trim() && needsEval(script, contest);
      return isUnfit ? toBytes(`eval(${shortestLiteral(script)})`) : file;
    },
    scriptOf: utf8Text,
    measure: (file) => file.length,
    checkSource: (code) => checkConduct(code, contest),
    checkText: (text) => checkGolfed(text, contest),
    checkFile: (file) => checkDelivery(utf8Text(file)),
    cautions: (text) => findCautions(text, contest),
    page: (content, options) => entryPage(contest, utf8Text(content), options),
    playerPage: (entryName, file) => playerPage(contest, entryName, utf8Text(file)),
  };
}
