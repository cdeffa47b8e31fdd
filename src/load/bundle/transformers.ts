import type TypeScript from 'typescript';
import { loadCompiler } from './compiler.ts';

export type Transformer = TypeScript.TransformerFactory<TypeScript.SourceFile>;

/** Replaces nodes, children before parents. */
export function replacing(replace: (node: TypeScript.Node) => TypeScript.Node): Transformer {
  const ts = loadCompiler();
  return (context) => {
    const visit = (node: TypeScript.Node): TypeScript.Node => replace(ts.visitEachChild(node, visit, context));
    return (file) => ts.visitEachChild(file, visit, context);
  };
}

/** Whether assigning a static field does what defining it does: no setter or read-only property is in the way. */
export function isPlainStatic(field: TypeScript.PropertyDeclaration, checker: TypeScript.TypeChecker): boolean {
  const ts = loadCompiler();
  const name = field.name.getText();
  if (['name', 'length', '__proto__'].includes(name)) return false;
  const parent = field.parent.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  if (!parent) return true;
  const type = checker.getTypeAtLocation(parent.expression);
  return !(type.flags & ts.TypeFlags.Any) && !((type.getProperty(name)?.flags ?? 0) & ts.SymbolFlags.Accessor);
}

/** With fields assigned, the compiler turns `static x = 1` into `static { this.x = 1 }`. The field is simpler. */
export function restoreStaticFields(mayRestore: (field: TypeScript.PropertyDeclaration) => boolean): Transformer {
  const ts = loadCompiler();
  return replacing((node) => {
    if (!ts.isClassStaticBlockDeclaration(node) || node.body.statements.length !== 1) return node;
    const [statement] = node.body.statements;
    const field = ts.getOriginalNode(statement);
    if (!ts.isPropertyDeclaration(field) || !ts.isIdentifier(field.name) || !mayRestore(field)) return node;
    if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return node;
    const modifiers = [ts.factory.createModifier(ts.SyntaxKind.StaticKeyword)];
    const value = statement.expression.right;
    return ts.factory.createPropertyDeclaration(modifiers, field.name, undefined, undefined, value);
  });
}

export function literalOf(value: string | number): TypeScript.Expression {
  const { factory } = loadCompiler();
  if (typeof value === 'string') return factory.createStringLiteral(value);
  const size = factory.createNumericLiteral(Math.abs(value));
  return factory.createParenthesizedExpression(value < 0 ? factory.createPrefixMinus(size) : size);
}

/**
 * Under `isolatedModules` the compiler reports a use of a `declare const enum` as a type error, and leaves a read of an
 * object that does not exist. Type errors do not stop a build, so the member gets its value all the same.
 */
export function inlineAmbientEnums(checker: TypeScript.TypeChecker): Transformer {
  const ts = loadCompiler();
  const isAmbientConstEnum = (node: TypeScript.Declaration): boolean =>
    ts.isEnumDeclaration(node) &&
    Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Const) &&
    (node.getSourceFile().isDeclarationFile || Boolean(ts.findAncestor(node, saysDeclare)));
  const saysDeclare = (node: TypeScript.Node): boolean =>
    ts.canHaveModifiers(node) &&
    Boolean(ts.getModifiers(node)?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword));
  return replacing((node) => {
    if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return node;
    const owner = checker.getTypeAtLocation(node.expression).getSymbol()?.valueDeclaration;
    const value = owner && isAmbientConstEnum(owner) ? checker.getConstantValue(node) : undefined;
    return value === undefined ? node : ts.setTextRange(literalOf(value), node);
  });
}
