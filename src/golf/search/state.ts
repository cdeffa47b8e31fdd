/** A program together with the steps that led to it, which are all that a recipe needs to keep. */
import { analyse } from '../analysis/analyse.ts';
import { Workload, type Work } from '../analysis/workload.ts';
import { draftOf } from '../finish/draft.ts';
import { SpeedGuard } from '../finish/speed-guard.ts';
import { dropDeadStore } from '../rewrites/drop-dead-store.ts';
import { dropUnused } from '../rewrites/drop-unused.ts';
import type { Rewrite } from '../rewrites/rewrite.ts';
import type { Draft } from '../spelling/draft.ts';
import type { Node } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';
import { changeAt, nodesUpwards, settle, sweep, type Tally } from './sweep.ts';

/** `name` applies a rewrite at all of its sites, and `name uid` at one. */
export type Step = string;
/** From this step on, the tidying rewrites run by themselves. Until then, each is a step like any other. */
export const TIDY: Step = 'tidy';

const MOST_ROUNDS_OF_ONE_STEP = 8;

type Counts = Readonly<Record<string, number>>;

const tallyInto =
  (counts: Record<string, number>): Tally =>
  ({ name }) =>
    void (counts[name] = (counts[name] ?? 0) + 1);

export class State {
  private draftMade: Draft | undefined;
  private guardMade: SpeedGuard | undefined;

  private constructor(
    /** Never changed once the state exists, and its facts are fresh. */
    readonly program: Program,
    readonly steps: readonly Step[],
    /** How often each rewrite has been applied. */
    readonly counts: Counts,
    readonly rewrites: readonly Rewrite[],
    private readonly sourceWork: Work,
  ) {}

  static of(program: Program, offered: readonly Rewrite[]): State {
    const { frozen, hasFixedScopes } = program.setting;
    const rewrites = offered.filter((rewrite) => !frozen && !(rewrite.crossesScopes && hasFixedScopes));
    const counts = {};
    // The normal form gives every variable a first value, which hardly any needs.
    settle(
      program,
      rewrites.filter((rewrite) => rewrite.name === dropDeadStore.name || rewrite.name === dropUnused.name),
      tallyInto(counts),
    );
    return new State(program, [], counts, rewrites, new Workload(program).total);
  }

  get isTidy(): boolean {
    return this.steps.includes(TIDY);
  }

  /** Tidying would undo the polish. */
  get isPolished(): boolean {
    return this.rewrites.some(({ name, stage }) => stage === 'polish' && name in this.counts);
  }

  get draft(): Draft {
    return (this.draftMade ??= draftOf(this.program, this.guard));
  }

  /** Whether repeating work has made the program too slow. */
  get isTooSlow(): boolean {
    return this.guard?.isOverworked ?? false;
  }

  private get guard(): SpeedGuard | undefined {
    return this.program.setting.speedGuard
      ? (this.guardMade ??= new SpeedGuard(this.program, this.sourceWork))
      : undefined;
  }

  /** One step for each site of each rewrite. */
  sitesOf(rewrites: readonly Rewrite[]): Step[] {
    const nodes = nodesUpwards(this.program.root);
    const steps = rewrites.flatMap((rewrite) =>
      nodes
        .filter((node) => changeAt(rewrite, node, this.program))
        .map((node) => `${rewrite.name} ${node.uid!.toString(36)}`),
    );
    return [...new Set(steps)];
  }

  /** The state after the step, unless the step does not apply here. */
  after(step: Step): State | undefined {
    const [name, site] = step.split(' ');
    const rewrite = this.rewrites.find((candidate) => candidate.name === name);
    if (!rewrite && (step !== TIDY || this.isTidy)) return undefined;
    const program = this.program.fork();
    const counts = { ...this.counts };
    const tally = tallyInto(counts);
    const tidies = !rewrite || (this.isTidy && rewrite.stage !== 'polish' && !this.isPolished);
    const tidyUp = (): void =>
      tidies
        ? settle(
            program,
            this.rewrites.filter(({ stage }) => stage === 'tidy'),
            tally,
          )
        : analyse(program);
    if (rewrite) {
      analyse(program);
      const isSite = (node: Node): boolean => node.uid === parseInt(site, 36) && counts[name] === this.counts[name];
      const chosen =
        site === undefined
          ? rewrite
          : { ...rewrite, at: (node: Node) => (isSite(node) ? rewrite.at(node, program) : undefined) };
      if (!sweep(program, [chosen], tally)) return undefined;
    }
    tidyUp();
    const repeats = rewrite && site === undefined && !rewrite.oneAtATime;
    for (let round = 1; repeats && round < MOST_ROUNDS_OF_ONE_STEP && sweep(program, [rewrite], tally); round++)
      tidyUp();
    return new State(program, [...this.steps, step], counts, this.rewrites, this.sourceWork);
  }

  /** The state after all of the steps that still apply. */
  afterAll(steps: readonly Step[]): State {
    return steps.reduce((state: State, step) => state.after(step) ?? state, this);
  }
}
