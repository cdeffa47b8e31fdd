/** JavaScript as the search sees it. */
import { isTidy, type State, type Step, TIDY } from '../text/steps.ts';
import { analyse } from './analysis/analyse.ts';
import type { Unit } from './analysis/unit.ts';
import { type Work, Workload } from './analysis/workload.ts';
import { lower } from './lower/lower.ts';
import { SpeedGuard } from './lower/speed-guard.ts';
import { draftOf, type ScriptDraft } from './print/draft.ts';
import { dropDeadStore } from './rewrites/drop-dead-store.ts';
import { dropUnused } from './rewrites/drop-unused.ts';
import type { Rewrite } from './rewrites/rewrite.ts';
import { changeAt, nodesUpwards, settle, sweep, type Tally } from './rewrites/support/sweep.ts';
import { descendants } from './tree/children.ts';
import type { Node } from './tree/nodes.ts';

const MOST_ROUNDS_OF_ONE_STEP = 8;

type Counts = Readonly<Record<string, number>>;

const tallyInto =
  (counts: Record<string, number>): Tally =>
  ({ name }) =>
    void (counts[name] = (counts[name] ?? 0) + 1);

export class ScriptState implements State {
  private draftMade: ScriptDraft | undefined;
  private guardMade: SpeedGuard | undefined;
  private nodesListed: readonly Node[] | undefined;

  private constructor(
    /** Never changed once the state exists, and its facts are fresh. */
    readonly unit: Unit,
    readonly steps: readonly Step[],
    readonly counts: Counts,
    readonly rewrites: readonly Rewrite[],
    private readonly sourceWork: Work,
  ) {}

  static of(unit: Unit, offered: readonly Rewrite[]): ScriptState {
    const { frozen, hasFixedScopes } = unit.traits;
    const rewrites = offered.filter((rewrite) => !frozen && !(rewrite.crossesScopes && hasFixedScopes));
    const counts = {};
    // The normal form gives every variable a first value, which hardly any needs.
    settle(
      unit,
      rewrites.filter((rewrite) => rewrite.name === dropDeadStore.name || rewrite.name === dropUnused.name),
      tallyInto(counts),
    );
    return new ScriptState(unit, [], counts, rewrites, new Workload(unit).total);
  }

  get picks(): Counts {
    return this.unit.picks;
  }

  get weight(): number {
    return descendants(this.unit.root).length;
  }

  /** Tidying would undo the polish. */
  private get isPolished(): boolean {
    return this.rewrites.some(({ name, stage }) => stage === 'polish' && name in this.counts);
  }

  get draft(): ScriptDraft {
    return (this.draftMade ??= draftOf(lower(this.unit, this.guard)));
  }

  get isTooSlow(): boolean {
    return this.guard?.isOverworked ?? false;
  }

  private get guard(): SpeedGuard | undefined {
    return this.unit.traits.speedGuard ? (this.guardMade ??= new SpeedGuard(this.unit, this.sourceWork)) : undefined;
  }

  sitesOf(rewrites: readonly Rewrite[]): Step[] {
    const nodes = (this.nodesListed ??= nodesUpwards(this.unit.root));
    const steps = rewrites.flatMap((rewrite) =>
      nodes
        .filter((node) => changeAt(rewrite, node, this.unit))
        .map((node) => `${rewrite.name} ${node.uid!.toString(36)}`),
    );
    return [...new Set(steps)];
  }

  after(step: Step): ScriptState | undefined {
    const [name, site] = step.split(' ');
    const rewrite = this.rewrites.find((candidate) => candidate.name === name);
    if (!rewrite && (step !== TIDY || isTidy(this))) return undefined;
    const unit = this.unit.fork();
    const counts = { ...this.counts };
    const tally = tallyInto(counts);
    const tidies = !rewrite || (isTidy(this) && rewrite.stage !== 'polish' && !this.isPolished);
    const tidyUp = (): void =>
      tidies
        ? settle(
            unit,
            this.rewrites.filter(({ stage }) => stage === 'tidy'),
            tally,
          )
        : analyse(unit);
    if (rewrite) {
      analyse(unit);
      const isSite = (node: Node): boolean => node.uid === parseInt(site, 36) && counts[name] === this.counts[name];
      const chosen =
        site === undefined
          ? rewrite
          : { ...rewrite, at: (node: Node) => (isSite(node) ? rewrite.at(node, unit) : undefined) };
      if (!sweep(unit, [chosen], tally)) return undefined;
    }
    tidyUp();
    const repeats = rewrite && site === undefined && !rewrite.oneAtATime;
    for (let round = 1; repeats && round < MOST_ROUNDS_OF_ONE_STEP && sweep(unit, [rewrite], tally); round++) tidyUp();
    return new ScriptState(unit, [...this.steps, step], counts, this.rewrites, this.sourceWork);
  }
}
