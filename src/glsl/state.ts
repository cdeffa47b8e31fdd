/** Shaders as the search sees them: alone, or together with the script that holds them. */
import type { ScriptState } from '../js/state.ts';
import type { Draft } from '../text/draft.ts';
import { isTidy, type RewriteInfo, rewriteOf, type State, type Step, TIDY } from '../text/steps.ts';
import { joinedDraft, loneDraft } from './draft.ts';
import type { Placeholders } from './placeholders.ts';
import type { Rewrite } from './rewrites/rewrite.ts';
import { PREFIX, type Shader } from './shader.ts';

type Counts = Readonly<Record<string, number>>;

/** The script that holds the shaders, in which each is a placeholder. */
export interface Holder {
  readonly state: ScriptState;
  readonly placeholders: Placeholders;
}

/** A node of a shader takes about this share of the time that one of a script does. */
const SHADER_NODE_WEIGHT = 0.5;

const sitesByScript = new WeakMap<ScriptState, Map<RewriteInfo, Step[]>>();

/** A step on a shader leaves the script as it is, so its sites are found once. */
function scriptSites(script: ScriptState, rewrite: RewriteInfo): Step[] {
  const known = sitesByScript.get(script) ?? sitesByScript.set(script, new Map()).get(script)!;
  if (!known.has(rewrite)) known.set(rewrite, script.sitesOf(script.rewrites.filter((own) => own === rewrite)));
  return known.get(rewrite)!;
}

/** A step changes the script or the shaders, and shares the rest with the state before. */
export class ShadersState implements State {
  private draftMade: Draft | undefined;

  private constructor(
    readonly shaders: readonly Shader[],
    private readonly holder: Holder | undefined,
    readonly steps: readonly Step[],
    readonly rewrites: readonly RewriteInfo[],
    /** By the names that steps use. */
    private readonly shaderRewrites: ReadonlyMap<string, Rewrite>,
  ) {}

  static of(shaders: readonly Shader[], rewrites: readonly Rewrite[], holder?: Holder): ShadersState {
    const byName = new Map(rewrites.map((rewrite) => [PREFIX + rewrite.name, rewrite]));
    const infos = [...byName].map(([name, { stage, oneAtATime, isGambit }]) => ({ name, stage, oneAtATime, isGambit }));
    return new ShadersState(shaders, holder, [], [...(holder?.state.rewrites ?? []), ...infos], byName);
  }

  get counts(): Counts {
    const counts = { ...this.holder?.state.counts };
    for (const [name, count] of this.shaders.flatMap((shader) => Object.entries(shader.counts)))
      counts[name] = (counts[name] ?? 0) + count;
    return counts;
  }

  get picks(): Counts {
    return Object.assign({}, this.holder?.state.picks, ...this.shaders.map(({ unit }) => unit.picks));
  }

  get weight(): number {
    const nodes = this.shaders.reduce((total, { unit }) => total + unit.nodes.length, 0);
    return Math.ceil(nodes * SHADER_NODE_WEIGHT) + (this.holder?.state.weight ?? 0);
  }

  get isTooSlow(): boolean {
    return (this.holder?.state.isTooSlow ?? false) || this.shaders.some(({ isTooSlow }) => isTooSlow);
  }

  get draft(): Draft {
    const { shaders, holder } = this;
    return (this.draftMade ??= holder
      ? joinedDraft(holder.state.draft, shaders, holder.placeholders)
      : loneDraft(shaders[0]));
  }

  sitesOf(rewrites: readonly RewriteInfo[]): Step[] {
    return rewrites.flatMap((info) => {
      const rewrite = this.shaderRewrites.get(info.name);
      return rewrite
        ? this.shaders.flatMap((shader) => shader.sitesOf(rewrite))
        : this.holder
          ? scriptSites(this.holder.state, info)
          : [];
    });
  }

  after(step: Step): ShadersState | undefined {
    const { shaders, holder } = this;
    const next = (nextShaders: readonly Shader[], state: ScriptState | undefined): ShadersState =>
      new ShadersState(
        nextShaders,
        holder && { ...holder, state: state! },
        [...this.steps, step],
        this.rewrites,
        this.shaderRewrites,
      );
    if (step === TIDY)
      return isTidy(this)
        ? undefined
        : next(
            shaders.map((shader) => shader.tidied()),
            holder?.state.after(TIDY),
          );
    const rewrite = this.shaderRewrites.get(rewriteOf(step));
    if (!rewrite) {
      const state = holder?.state.after(step);
      return state && next(shaders, state);
    }
    const changed = shaders.map((shader) => shader.after(rewrite, step.split(' ')[1], isTidy(this)) ?? shader);
    return changed.some((shader, index) => shader !== shaders[index]) ? next(changed, holder?.state) : undefined;
  }
}
