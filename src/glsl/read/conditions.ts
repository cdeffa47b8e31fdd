/** The value of an `#if`. */
import type { AstNode, DeclarationStatementNode, DeclaratorListNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { INTEGER_OPERATIONS } from '../tree/operations.ts';
import { integerOf } from './numbers.ts';
import { Syntax } from './syntax.ts';
import { type Token, tokenise } from './tokens.ts';
import { Unreadable } from './unreadable.ts';

/** @param tokens With macros expanded, and `defined` settled. */
export function isConditionTrue(tokens: readonly Token[], offset: number): boolean {
  const around = (text: string): Token[] => tokenise(text).map((token) => ({ ...token, offset }));
  const syntax = new Syntax([...around('int condition ='), ...tokens, ...around(';')], 300);
  const valueOf = (node: AstNode): number => {
    if (node.type === 'group') return valueOf(node.expression);
    if (node.type === 'int_constant') return integerOf(syntax.tokenOf(node).text);
    if (node.type === 'unary') {
      const value = valueOf(node.expression);
      const results: Record<string, number> = { '+': value, '-': -value, '~': ~value, '!': Number(!value) };
      if (node.operator.literal in results) return results[node.operator.literal];
    }
    if (node.type === 'binary') {
      const [left, { literal }] = [valueOf(node.left), node.operator];
      if (literal === (left ? '||' : '&&')) return Number(left !== 0);
      const result = INTEGER_OPERATIONS[literal]?.(left, valueOf(node.right));
      if (Number.isInteger(result)) return result;
    }
    throw new Unreadable('the condition of an #if is not a known integer', offset);
  };
  const { declarations } = (syntax.program[0] as DeclarationStatementNode).declaration as DeclaratorListNode;
  return valueOf(declarations[0].initializer!) !== 0;
}
