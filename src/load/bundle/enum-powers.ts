/** The compiler works out `**` in an enum with Node's own, whose last bit depends on the version. The browser must do it. */
import type TypeScript from 'typescript';
import { loadCompiler } from './compiler.ts';
import { literalOf, replacing, type Transformer } from './transformers.ts';

/** A constant's arithmetic, with every name in it written out. */
interface Formula {
  readonly expression: TypeScript.Expression;
  readonly hasPower: boolean;
}

class Formulas {
  private readonly ts = loadCompiler();
  private readonly known = new Map<TypeScript.Declaration, Formula | undefined>();

  constructor(private readonly checker: TypeScript.TypeChecker) {}

  ofDeclaration(node: TypeScript.Declaration): Formula | undefined {
    if (!this.known.has(node)) {
      // A constant that is defined by itself has no formula.
      this.known.set(node, undefined);
      this.known.set(node, this.derive(node));
    }
    return this.known.get(node);
  }

  of(node: TypeScript.Expression): Formula | undefined {
    const { ts, checker } = this;
    if (ts.isNumericLiteral(node)) return { expression: literalOf(Number(node.text)), hasPower: false };
    if (ts.isParenthesizedExpression(node)) return this.of(node.expression);
    if (ts.isBinaryExpression(node)) return this.join(this.of(node.left), node.operatorToken.kind, this.of(node.right));
    if (ts.isPrefixUnaryExpression(node)) {
      const operand = this.of(node.operand);
      const signed = operand && ts.factory.createPrefixUnaryExpression(node.operator, operand.expression);
      return signed && { ...operand, expression: ts.factory.createParenthesizedExpression(signed) };
    }
    const symbol = checker.getSymbolAtLocation(ts.isElementAccessExpression(node) ? node.argumentExpression : node);
    const { valueDeclaration } =
      (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol) ?? {};
    return valueDeclaration && this.ofDeclaration(valueDeclaration);
  }

  private derive(node: TypeScript.Declaration): Formula | undefined {
    const { ts } = this;
    if (ts.isVariableDeclaration(node)) return node.initializer && this.of(node.initializer);
    if (!ts.isEnumMember(node)) return undefined;
    const value = this.checker.getConstantValue(node);
    if (typeof value !== 'number') return undefined;
    const { members } = node.parent;
    const earlier = members[members.indexOf(node) - 1];
    const one = { expression: literalOf(1), hasPower: false };
    const formula = node.initializer
      ? this.of(node.initializer)
      : this.join(earlier && this.ofDeclaration(earlier), ts.SyntaxKind.PlusToken, one);
    return formula?.hasPower ? formula : { expression: literalOf(value), hasPower: false };
  }

  private join(
    left: Formula | undefined,
    operator: TypeScript.BinaryOperator,
    right: Formula | undefined,
  ): Formula | undefined {
    if (!left || !right) return undefined;
    const { factory, SyntaxKind } = this.ts;
    const joined = factory.createBinaryExpression(left.expression, operator, right.expression);
    const hasPower = left.hasPower || right.hasPower || operator === SyntaxKind.AsteriskAsteriskToken;
    return { expression: factory.createParenthesizedExpression(joined), hasPower };
  }
}

/** Gives each member that rests on a power, and each use that would be inlined, its arithmetic instead of its value. */
export function keepEnumPowers(checker: TypeScript.TypeChecker): Transformer {
  const ts = loadCompiler();
  const formulas = new Formulas(checker);
  return replacing((node) => {
    const original = ts.getOriginalNode(node);
    if (ts.isEnumMember(original)) {
      const formula = formulas.ofDeclaration(original);
      // The compiler would look up the value of a member that it can trace to the source.
      return formula?.hasPower ? ts.factory.createEnumMember(original.name, formula.expression) : node;
    }
    if (!ts.isPropertyAccessExpression(original) && !ts.isElementAccessExpression(original)) return node;
    const formula = checker.getConstantValue(original) === undefined ? undefined : formulas.of(original);
    return formula?.hasPower
      ? ts.setTextRange(ts.factory.createParenthesizedExpression(formula.expression), node)
      : node;
  });
}
