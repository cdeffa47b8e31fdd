import { UNDELIVERABLE } from '../../base/delivery.ts';
import type { RuleBreak } from '../target.ts';

/** Bytes of the finished file that would not reach the judges as they are. */
export function checkDelivery(code: string): RuleBreak[] {
  return UNDELIVERABLE.flatMap(([pattern, message]): RuleBreak[] => {
    const offset = code.search(pattern);
    return offset < 0 ? [] : [{ rule: 'delivery', message, offset }];
  });
}
