import type { AnyNode, Expression, Statement, SwitchCase } from 'acorn';
import { recursive } from 'acorn-walk';
import type MagicString from 'magic-string';
import type { BranchKind } from '../pipeline/check.ts';

/** One way that the code can go, and how to put a counter on it. */
export interface Arm {
  readonly kind: BranchKind;
  readonly start: number;
  readonly end: number;
  /** Outer arms must be marked after the arms inside them. */
  readonly mark: (text: MagicString, count: string) => void;
}

const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement']);

/** Whether a node's body can run many times each time the code around it runs. */
export const repeats = (node: AnyNode): boolean => LOOPS.has(node.type) || 'params' in node;

function around(kind: BranchKind, { start, end }: AnyNode, before: (count: string) => string, after: string): Arm {
  return { kind, start, end, mark: (text, count) => text.prependRight(start, before(count)).appendLeft(end, after) };
}

const expression = (kind: BranchKind, node: AnyNode): Arm => around(kind, node, (count) => `(${count},`, ')');
const statement = (kind: BranchKind, node: AnyNode): Arm => around(kind, node, (count) => `{${count};`, '}');

function at(kind: BranchKind, { start, end }: AnyNode, offset: number, code: (count: string) => string): Arm {
  return { kind, start, end, mark: (text, count) => text.appendLeft(offset, code(count)) };
}

/** A function or class takes its name from what it is assigned to, which a counter in between would prevent. */
function assigned(kind: BranchKind, value: Expression): Arm[] {
  return ('params' in value || value.type === 'ClassExpression') && !value.id ? [] : [expression(kind, value)];
}

/** Whether a statement can keep the next from running in a way that no arm of its own shows. */
function mayHoldUp(node: Statement): boolean {
  let found = false;
  const find = (): void => void (found = true);
  // Where an `if` leaves early, its other arm stands for what follows.
  const exits = node.type === 'IfStatement' ? {} : { ReturnStatement: find, ThrowStatement: find };
  recursive(node, undefined, { Function: () => {}, AwaitExpression: find, YieldExpression: find, ...exits });
  return found || (node.type === 'ForOfStatement' && node.await);
}

function sequels(statements: readonly Statement[]): Arm[] {
  const running = statements.filter(({ type }) => type !== 'FunctionDeclaration' && type !== 'EmptyStatement');
  return running
    .filter((_, index) => index > 0 && mayHoldUp(running[index - 1]))
    .map((next) => ({ ...around('sequel', next, (count) => `;${count};`, ''), end: running.at(-1)!.end }));
}

function caseArm(node: SwitchCase): Arm {
  return at('case', node, node.consequent[0]?.start ?? node.end, (count) => `${count};`);
}

/** The arms that a node has of its own. */
export function armsOf(node: AnyNode): Arm[] {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression': {
      const { body, start, end } = node;
      if (body.type !== 'BlockStatement') return [{ ...expression('function', body), start, end }];
      const lastDirective = body.body.findLast((each) => 'directive' in each);
      return [at('function', node, lastDirective?.end ?? body.start + 1, (count) => `;${count};`)];
    }
    case 'IfStatement':
      return [
        statement('if', node.consequent),
        node.alternate
          ? statement('else', node.alternate)
          : { ...at('else', node, node.end, (count) => `else ${count};`), end: node.start },
      ];
    case 'ConditionalExpression':
      return [expression('?:', node.consequent), expression('?:', node.alternate)];
    case 'LogicalExpression':
      return [expression(node.operator, node.right)];
    case 'AssignmentExpression': {
      const operator = (['&&', '||', '??'] as const).find((logical) => node.operator === `${logical}=`);
      return operator ? assigned(operator, node.right) : [];
    }
    // The counter goes after the `?.`, where it neither breaks the chain nor takes a method from its object.
    case 'MemberExpression':
      if (!node.optional || node.property.type === 'PrivateIdentifier') return [];
      return [
        node.computed ? expression('?.', node.property) : around('?.', node.property, (count) => `[${count},"`, '"]'),
      ];
    case 'CallExpression': {
      if (!node.optional) return [];
      const [first] = node.arguments;
      if (first) return [expression('?.', first.type === 'SpreadElement' ? first.argument : first)];
      return [{ ...at('?.', node, node.end - 1, (count) => `...(${count},[])`), start: node.end - 1 }];
    }
    case 'SwitchStatement':
      return node.cases.flatMap((each) => [...sequels(each.consequent), caseArm(each)]);
    case 'CatchClause':
      return [statement('catch', node.body)];
    case 'AssignmentPattern':
      return assigned('default', node.right);
    case 'PropertyDefinition':
      return node.value && !node.static ? assigned('default', node.value) : [];
    case 'BlockStatement':
      return sequels(node.body);
    default:
      return LOOPS.has(node.type) && 'body' in node ? [statement('loop', node.body as AnyNode)] : [];
  }
}
