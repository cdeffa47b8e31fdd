/** Where a local variable holds a value that may still be read. It is exact to the full expression. */
import { type Expression, isExpression, type Name, type Node } from '../tree/nodes.ts';
import { alwaysRuns, fullExpressionOf, functionOf, isWithin, useOf } from '../tree/position.ts';
import { isResult, type Variable } from '../tree/variable.ts';
import type { Unit } from './unit.ts';

/** Whether the variable is live where a `break` and a `continue` lead. */
interface Exits {
  readonly break: boolean;
  readonly continue: boolean;
}

export interface Liveness {
  /** The statements and full expressions after which it is live. */
  readonly after: ReadonlySet<Node>;
  readonly atEntry: boolean;
}

/**
 * For a local variable, or for a global as if it were local to the first function that mentions it.
 * @param ignored Reads that are not to count.
 */
export function findLiveness(variable: Variable, unit: Unit, ignored: readonly Name[] = []): Liveness {
  const { mentions, reads, writes } = unit.usesOf(variable);
  const readers = new Set(reads.filter((read) => !ignored.includes(read)).map(fullExpressionOf));
  const killers = new Set(
    writes.filter((write) => useOf(write) === 'write' && alwaysRuns(write)).map(fullExpressionOf),
  );
  const after = new Set<Node>();
  const owner = unit.ownerOf(variable) ?? functionOf(mentions[0])!;

  const before = (node: Node | undefined, isLive: boolean, exits: Exits): boolean => {
    if (!node) return isLive;
    if (isLive) after.add(node);
    if (isExpression(node)) return readers.has(node) || (isLive && !killers.has(node));
    switch (node.kind) {
      case 'block':
        return node.body.reduceRight((live, statement) => before(statement, live, exits), isLive);
      case 'declare':
        return before(node.value, isLive && node.variable !== variable, exits);
      case 'evaluate':
        return before(node.expression, isLive, exits);
      case 'if': {
        const branches = [node.consequent, node.alternate].map((body) => before(body, isLive, exits));
        return before(node.test, branches.includes(true), exits);
      }
      case 'jump': {
        const { word } = node;
        return before(node.value, word === 'return' ? isResult(variable) : word !== 'discard' && exits[word], exits);
      }
      case 'switch': {
        const inner = { ...exits, break: isLive };
        let next = isLive;
        const entries = node.cases.toReversed().map(({ body }) => (next = before(body, next, inner)));
        return before(node.test, isLive || entries.includes(true), exits);
      }
      case 'loop':
      case 'do': {
        const round = (atTest: boolean): { atBody: boolean; atTest: boolean } => {
          const atUpdate = node.kind === 'loop' ? before(node.update, atTest, exits) : atTest;
          const atBody = before(node.body, atUpdate, { break: isLive, continue: atUpdate });
          return { atBody, atTest: before(node.test, isLive || atBody, exits) };
        };
        const first = round(false);
        const { atBody, atTest } = first.atTest ? round(true) : first;
        return node.kind === 'loop' ? before(node.start, atTest, exits) : atBody;
      }
      default:
        return isLive;
    }
  };
  const atEntry = before(owner.body, isResult(variable), { break: false, continue: false });
  return { after, atEntry };
}

export const livenessOf = (variable: Variable, unit: Unit): Liveness => unit.fact(findLiveness, variable);

/** Any variable but a local one counts as always live. */
export const isLiveAfter = (node: Node, variable: Variable, unit: Unit): boolean =>
  !unit.isLocal(variable) || livenessOf(variable, unit).after.has(node);

/** Whether the variable may be read before it has a value. WebGL then gives zero, which only this declaration would. */
export function startsAsZero(variable: Variable, unit: Unit): boolean {
  const { home } = unit.usesOf(variable);
  if (home?.kind === 'declare') return !home.value && isLiveAfter(home, variable, unit);
  return variable.storage === 'out' && livenessOf(variable, unit).atEntry;
}

/** Whether giving `written` a value could spoil that of `other`, if they were one variable. */
function spoils(written: Variable, other: Variable, unit: Unit): boolean {
  const { home, writes } = unit.usesOf(written);
  const { mentions, writes: otherWrites } = unit.usesOf(other);
  const isCopy = (value: Expression | undefined): boolean => value?.kind === 'name' && value.variable === other;
  if (home?.kind === 'declare' && !isCopy(home.value) && isLiveAfter(home, other, unit)) return true;
  return writes.some((write) => {
    const whole = fullExpressionOf(write);
    const isLast = whole.kind === 'assign' && whole.target === write;
    if (isLast && whole.operator === '=' && isCopy(whole.value)) return false;
    const rivals = isLast ? otherWrites : mentions;
    return isLiveAfter(whole, other, unit) || rivals.some((mention) => isWithin(mention, whole));
  });
}

/** Whether two local variables of one function ever hold different values that are both still needed. */
export const interfere = (one: Variable, other: Variable, unit: Unit): boolean =>
  spoils(one, other, unit) || spoils(other, one, unit);
