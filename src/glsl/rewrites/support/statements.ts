import { binary } from '../../tree/build.ts';
import { type Expression, isLoop, type Node, type Statement } from '../../tree/nodes.ts';
import { stepsAfter } from '../../tree/position.ts';
import { isPlain } from '../../tree/types.ts';

/** Whether it never runs on to the statement after it. */
export function ends(statement: Statement): boolean {
  if (statement.kind === 'block') return statement.body.some(ends);
  return (
    statement.kind === 'jump' || (statement.kind === 'if' && ends(statement.consequent) && ends(statement.alternate))
  );
}

/** The jump that would do nothing just after this statement, as its function or its round of a loop ends there. */
export function idleJumpAfter(statement: Node): 'return' | 'continue' | undefined {
  const parent = statement.parent!;
  if (parent.kind === 'function') return 'return';
  if (isLoop(parent)) return 'continue';
  const isLast = parent.kind === 'if' || (parent.kind === 'block' && stepsAfter(statement as Statement).length === 0);
  return isLast ? idleJumpAfter(parent) : undefined;
}

/** The statements' expressions, if each is one that WebGL allows beside a comma. */
export function expressionsIn(statements: readonly Statement[]): Expression[] | undefined {
  const expressions = statements.flatMap((step) =>
    step.kind === 'evaluate' && isPlain(step.expression.type) ? step.expression : [],
  );
  return expressions.length === statements.length ? expressions : undefined;
}

export const sequence = (expressions: readonly Expression[]): Expression =>
  expressions.reduce((left, right) => binary(left, ',', right));
