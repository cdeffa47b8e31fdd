/** Finds the strings that a program uses as GLSL and as nothing else. */
import type * as ES from 'estree';
import { joinTexts, type TracedText, trimText } from '../base/traced-text.ts';
import type { GiveUp } from '../text/steps.ts';
import type { Allocation } from './analysis/allocation.ts';
import { analyse } from './analysis/analyse.ts';
import { words } from './analysis/builtins.ts';
import { valueOf } from './analysis/effects.ts';
import { Flow } from './analysis/flow.ts';
import type { Unit } from './analysis/unit.ts';
import { isOnly, NULLISH, TEXT } from './analysis/value.ts';
import { everyCallOf, mayPickMethod, wordsOf } from './analysis/webgl/census.ts';
import { GLSL_TAKERS, type TextUse, TextUses } from './analysis/webgl/text-uses.ts';
import { ConstantStrings } from './read/constant-strings.ts';
import type { Source } from './read/source.ts';
import { dropDeadStore } from './rewrites/drop-dead-store.ts';
import { dropUnused } from './rewrites/drop-unused.ts';
import { settle } from './rewrites/support/sweep.ts';
import { literal } from './tree/build.ts';
import { childrenOf, descendants } from './tree/children.ts';
import { methodOf, type Node, receiverOf, variableOf } from './tree/nodes.ts';
import { definitionOf, isKey, isTarget } from './tree/position.ts';

export interface ShaderString extends TracedText {
  /** A constant expression, which may be replaced as a whole. */
  readonly node: ES.Expression;
  /** It goes to a method of the context that has another name, and may be no shader at all. */
  readonly isGuess?: boolean;
}

export interface ShaderStrings {
  /** The strings that reach `shaderSource` and nothing else. */
  readonly shaders: readonly ShaderString[];
  /** The strings that only name a uniform, an attribute or an output. */
  readonly lookups: readonly ShaderString[];
  /** Whether those are all the shaders and lookups that there are, and nothing reads names back. */
  readonly isComplete: boolean;
  /** Whether those are all the shaders, at least. */
  readonly hasAllShaders: boolean;
  readonly giveUps: readonly GiveUp[];
}

const SOURCE_READERS = words('getShaderSource getTranslatedShaderSource');
const NAME_READERS = words(
  'getActiveUniform getActiveUniforms getActiveAttrib getActiveUniformBlockName getUniformIndices ' +
    'transformFeedbackVaryings getTransformFeedbackVarying',
);
const STRING_MAKERS = words('TemplateLiteral TaggedTemplateExpression BinaryExpression CallExpression');

/** What a helper adds to each shader that it is given, as in `HEADER + body`. */
interface Wrapping {
  readonly node: Node;
  readonly operand: Node;
  wrap(text: TracedText): TracedText;
}

/** A mention of a constant string inside a longer one. The copy loses it, so it counts as no use of that string. */
interface Quotation {
  /** The program's own nodes, of the mention and of the string. */
  readonly mention: Node;
  readonly quoted: Node | undefined;
  readonly text: string;
}

/** Works on a copy of the program, in which constant strings are folded so that they can be followed. */
class Finder {
  private readonly copy: Unit;
  private readonly strings: ConstantStrings;
  /** The program's own node for each node of the copy. */
  private readonly originals: Map<Node, Node>;
  private readonly wrappings = new Map<Node, Wrapping>();
  private readonly quotations: Quotation[] = [];
  private readonly giveUps: GiveUp[] = [];
  private uses: readonly TextUse[] = [];

  constructor(
    private readonly unit: Unit,
    code: string,
  ) {
    this.copy = unit.fork();
    this.strings = new ConstantStrings(this.copy, code);
    const nodes = descendants(unit.root);
    this.originals = new Map(descendants(this.copy.root).map((node, index) => [node, nodes[index]]));
  }

  find(): ShaderStrings {
    const { copy, giveUps } = this;
    // Without its first value, a variable that is set once is a constant.
    settle(copy, copy.traits.frozen ? [] : [dropDeadStore, dropUnused], () => {});
    while (this.fold(copy.root)) analyse(copy);
    this.followUses();
    for (const use of this.uses) if (use.role === 'shader') this.unwrap(use);
    if (this.wrappings.size > 0) this.followUses();

    const reader = descendants(copy.root).find((node) => SOURCE_READERS.has(wordsOf(node)));
    if (reader) this.giveUp('the shaders stay as they are, because their text is read back', reader);
    const shaders = reader ? [] : this.shaders();
    const lookups = this.uses.flatMap((use) => (use.role === 'name' ? this.literalsOf(use) : []));
    const hasAllShaders = shaders.length > 0 && giveUps.length === 0 && !shaders.some(({ isGuess }) => isGuess);
    const obstacle = hasAllShaders ? this.obstacleToRenaming() : undefined;
    if (obstacle)
      this.giveUp(`uniforms, attributes and varyings keep their names, because ${obstacle[0]}`, obstacle[1]);
    const names = [...new Set(lookups)].filter((each) => this.isUsedOnlyAs('name', each));
    this.spellOutQuotations();
    return {
      shaders,
      lookups: names.map((each) => this.describe(each)),
      isComplete: hasAllShaders && !obstacle,
      hasAllShaders: hasAllShaders && everyCallOf(['shaderSource'], copy) !== undefined,
      giveUps,
    };
  }

  private giveUp(reason: string, { origin = 0 }: Node): void {
    this.giveUps.push({ reason, offset: origin });
  }

  /** Makes literals of the constant strings below the node, and says whether there were any. */
  private fold(node: Node): boolean {
    const isTag = node.type === 'TemplateLiteral' && node.parent!.type === 'TaggedTemplateExpression';
    const traced = STRING_MAKERS.has(node.type) && !isTag ? this.strings.of(node) : undefined;
    if (!traced) return childrenOf(node).filter((child) => this.fold(child)).length > 0;
    for (const part of childrenOf(node)) this.noteQuotations(part);
    const folded = { ...literal(traced.text), traced };
    this.originals.set(folded, this.originals.get(node)!);
    this.copy.replace(node, folded);
    return true;
  }

  private noteQuotations(node: Node, apartFrom?: Node): void {
    if (node === apartFrom) return;
    const sources = valueOf(node).allocations.filter((source) => source.text !== undefined && source.node !== node);
    const traced = sources.length > 0 && !isKey(node) ? this.strings.of(node) : undefined;
    if (!traced) return childrenOf(node).forEach((child) => this.noteQuotations(child, apartFrom));
    const mention = this.originals.get(node)!;
    for (const source of sources)
      this.quotations.push({ mention, quoted: this.originals.get(source.node!), text: traced.text });
  }

  /** A string that reaches WebGL may be golfed, and what quotes it must still get the text as it was written. */
  private spellOutQuotations(): void {
    const strings = this.uses.flatMap((use) => this.literalsOf(use));
    const golfed = new Set(strings.map(({ node }) => this.originals.get(node!)));
    for (const { mention, quoted, text } of this.quotations)
      if (golfed.has(quoted) && this.unit.holds(mention)) this.unit.replace(mention, literal(text));
  }

  private followUses(): void {
    const flow = new Flow(this.copy);
    flow.textUses = new TextUses(flow);
    this.copy.facts = flow;
    flow.run();
    this.uses = flow.textUses.uses;
  }

  private wrappingOf(node: Node): Wrapping | undefined {
    if (node.type === 'CallExpression' && methodOf(node) === 'trim' && node.arguments.length === 0) {
      const inner = this.wrappingOf(receiverOf(node));
      return { node, operand: inner?.operand ?? receiverOf(node), wrap: (text) => trimText(inner?.wrap(text) ?? text) };
    }
    const parts = this.strings.partsOf(node) ?? [];
    const [operand, ...others] = parts.filter((part) => 'type' in part);
    if (!operand || others.length > 0) return undefined;
    return { node, operand, wrap: (text) => joinTexts(parts.map((part) => ('type' in part ? text : part))) };
  }

  private unwrap({ call, argument }: TextUse): void {
    const variable = variableOf(argument);
    const wrapping = this.wrappingOf((variable?.reads.length === 1 && definitionOf(variable)?.right) || argument);
    if (!wrapping || !isOnly(valueOf(wrapping.operand), TEXT)) return;
    if (this.mayTestForEmpty(wrapping.operand)) return;
    this.noteQuotations(wrapping.node, wrapping.operand);
    this.wrappings.set(call, wrapping);
    this.copy.replace(wrapping.node, wrapping.operand);
  }

  /** An empty string is false, and would not be once it is wrapped. Analysis keeps no note of tests. */
  private mayTestForEmpty(operand: Node): boolean {
    const empty = valueOf(operand).allocations.filter(({ text }) => text === '');
    const isOtherRead = (node: Node): boolean => node !== operand && node.type !== 'Literal' && !isTarget(node);
    return descendants(this.copy.root).some(
      (node) => valueOf(node).allocations.some((each) => empty.includes(each)) && isOtherRead(node),
    );
  }

  private literalsOf({ value }: TextUse): Allocation[] {
    return value.allocations.filter(({ text }) => text !== undefined);
  }

  private usesOf(string: Allocation): TextUse[] {
    return this.uses.filter(({ value }) => value.allocations.includes(string));
  }

  private isUsedOnlyAs(role: TextUse['role'], string: Allocation): boolean {
    const isCompared = this.copy.facts.comparisons.some(({ left, right }) =>
      [...left.allocations, ...right.allocations].includes(string),
    );
    const isOwn = !string.inspected && !string.compared && !string.painted && !isCompared;
    const isReplaceable = this.originals.has(string.node!) && !isKey(string.node!);
    return isOwn && isReplaceable && this.usesOf(string).every((use) => use.role === role);
  }

  private describe({ node }: Allocation): ShaderString {
    return { ...this.strings.of(node!)!, node: this.originals.get(node!) as ES.Expression };
  }

  private shaders(): ShaderString[] {
    const found = new Map<Allocation, ShaderString>();
    for (const use of this.uses) {
      if (use.role === 'name') continue;
      const wrapping = this.wrappings.get(use.call);
      const strings = this.literalsOf(use);
      const isWrappedAlike = (string: Allocation): boolean =>
        this.usesOf(string).every(({ call }) => this.wrappings.get(call) === wrapping);
      const own = strings.filter((string) => this.isUsedOnlyAs(use.role, string) && isWrappedAlike(string));
      if (use.role === 'guess') {
        for (const string of own)
          if (string.text!.includes('main')) found.set(string, { ...this.describe(string), isGuess: true });
        continue;
      }
      if (use.value.kinds & ~(TEXT | NULLISH) || (wrapping && own.length < strings.length)) {
        this.giveUp('a shader stays as it is, because it is put together or chosen at run time', use.argument);
        if (wrapping) continue;
      }
      for (const string of strings) {
        if (own.includes(string)) found.set(string, this.wrapped(string, wrapping));
        else this.giveUp('a shader stays as it is, because its text is used for something else too', string.node!);
      }
      if (wrapping) this.unit.replace(this.originals.get(wrapping.node)!, this.originals.get(wrapping.operand)!);
    }
    return [...found.values()];
  }

  /** Moves what a helper adds into the string itself. */
  private wrapped(string: Allocation, wrapping: Wrapping | undefined): ShaderString {
    const bare = this.describe(string);
    if (!wrapping) return bare;
    const whole = wrapping.wrap(bare);
    const node = literal(whole.text);
    this.unit.replace(bare.node, node);
    return { ...whole, node };
  }

  private obstacleToRenaming(): readonly [clause: string, node: Node] | undefined {
    for (const use of this.uses) {
      if (use.role !== 'name') continue;
      if (use.value.kinds & ~(TEXT | NULLISH)) return ['a name is put together at run time', use.argument];
      const shared = this.literalsOf(use).find((string) => !this.isUsedOnlyAs('name', string));
      if (shared) return [`the name "${shared.text}" is used for something else too`, shared.node!];
    }
    const sure = this.uses.filter(({ role }) => role !== 'guess');
    const followed = new Set<Node | undefined>([
      ...sure.map(({ call: { callee } }) => ('property' in callee ? callee.property : callee)),
      // A shader's comments may name a method.
      ...sure.flatMap((use) => this.literalsOf(use).map(({ node }) => node)),
    ]);
    const methods = [...GLSL_TAKERS.keys(), ...NAME_READERS];
    for (const node of descendants(this.copy.root)) {
      if (mayPickMethod(node, methods, this.copy)) return ['a method of the context may be chosen at run time', node];
      const method = followed.has(node) ? undefined : methods.find((name) => wordsOf(node).includes(name));
      if (method) return [NAME_READERS.has(method) ? `${method} uses them` : `this ${method} cannot be followed`, node];
    }
    const inMarkup = this.copy.traits.ownPage?.words.find((word) => methods.includes(word));
    return inMarkup ? [`the page's markup calls ${inMarkup}`, this.copy.root] : undefined;
  }
}

const mayHaveShaders = (code: string): boolean => code.includes('shaderSource') || code.includes('gl_');

/** It leaves the strings safe to replace: what a helper adds moves into them, and what quotes them gets their text. */
export function findShaderStrings(unit: Unit, { code }: Pick<Source, 'code'>): ShaderStrings {
  return mayHaveShaders(code)
    ? new Finder(unit, code).find()
    : { shaders: [], lookups: [], isComplete: false, hasAllShaders: false, giveUps: [] };
}

/** The offset of each character that is surely a shader's. The unit stays as it is. */
export function glslOffsets(unit: Unit, { code }: Pick<Source, 'code'>): number[] {
  const shaders = mayHaveShaders(code) ? new Finder(unit.fork(), code).find().shaders : [];
  return shaders.flatMap(({ origins, isGuess }) => (isGuess ? [] : origins));
}
