/** One shader on its way through the search. It never changes, so all that is worked out about it is kept. */
import type { Step } from '../text/steps.ts';
import type { Unit } from './analysis/unit.ts';
import { workOf } from './analysis/workload.ts';
import { Slots } from './lower/slots.ts';
import { dropDeadStore } from './rewrites/drop-dead-store.ts';
import { dropUnused } from './rewrites/drop-unused.ts';
import type { Rewrite } from './rewrites/rewrite.ts';
import { changesAt, settle, sweep, type Tally } from './rewrites/support/sweep.ts';

/** Keeps the names of these rewrites apart from JavaScript's, in steps and counts. */
export const PREFIX = 'glsl/';

const MOST_ROUNDS_OF_ONE_STEP = 8;
/** How much more work than its source a shader may do. A little is always allowed, as it is lost beside a pixel's own cost. */
const MOST_WORK = { share: 1.3, extra: 30 };

type Counts = Readonly<Record<string, number>>;

const tallyInto =
  (counts: Record<string, number>): Tally =>
  ({ name }) =>
    void (counts[PREFIX + name] = (counts[PREFIX + name] ?? 0) + 1);

export interface ShaderOptions {
  readonly rewrites: readonly Rewrite[];
  /** Whether all who know the linked variables by name take the names from slots. */
  readonly sharesNames: boolean;
  readonly speedGuard: boolean;
}

export class Shader {
  private slotsMade: Slots | undefined;
  private readonly sites = new Map<Rewrite, Step[]>();

  private constructor(
    readonly unit: Unit,
    readonly counts: Counts,
    private readonly options: ShaderOptions,
    private readonly mostWork: number,
  ) {}

  static of(unit: Unit, options: ShaderOptions): Shader {
    const counts = {};
    const basic = options.rewrites.filter((rewrite) => rewrite === dropUnused || rewrite === dropDeadStore);
    settle(unit, basic, tallyInto(counts));
    return new Shader(
      unit,
      counts,
      options,
      options.speedGuard ? workOf(unit) * MOST_WORK.share + MOST_WORK.extra : Infinity,
    );
  }

  get slots(): Slots {
    return (this.slotsMade ??= new Slots(this.unit, this.options.sharesNames));
  }

  get isTooSlow(): boolean {
    return this.mostWork < Infinity && workOf(this.unit) > this.mostWork;
  }

  /** A site is a node's uid, and which of the changes there if not the first. */
  sitesOf(rewrite: Rewrite): Step[] {
    if (!this.sites.has(rewrite)) {
      const steps = this.unit.nodes.flatMap((node) =>
        changesAt(rewrite, node, this.unit).flatMap((change, variant) =>
          change ? `${PREFIX}${rewrite.name} ${node.uid!.toString(36)}${variant > 0 ? `.${variant}` : ''}` : [],
        ),
      );
      this.sites.set(rewrite, [...new Set(steps)]);
    }
    return this.sites.get(rewrite)!;
  }

  /** Whether the site could be this shader's. */
  has(site: string): boolean {
    const uid = parseInt(site, 36);
    return this.unit.nodes.some((node) => node.uid === uid);
  }

  tidied(): Shader {
    return this.changed((unit, tally) => {
      this.tidy(unit, tally);
      return true;
    })!;
  }

  /** After a rewrite at one site or at all, unless it does not apply. */
  after(rewrite: Rewrite, site: string | undefined, isTidy: boolean): Shader | undefined {
    if (site === undefined ? this.sitesOf(rewrite).length === 0 : !this.has(site)) return undefined;
    const isPolished = this.options.rewrites.some(
      ({ name, stage }) => stage === 'polish' && PREFIX + name in this.counts,
    );
    return this.changed((unit, tally) => {
      const tidyUp = (): void =>
        isTidy && !isPolished && rewrite.stage !== 'polish' ? this.tidy(unit, tally) : undefined;
      if (site === undefined) {
        const rounds = rewrite.oneAtATime ? 1 : MOST_ROUNDS_OF_ONE_STEP;
        for (let round = 0; round < rounds && sweep(unit, [rewrite], tally); round++) tidyUp();
        return true;
      }
      const [uid, variant] = [parseInt(site, 36), Number(site.split('.')[1] ?? 0)];
      const change = unit.nodes
        .map((node) => node.uid === uid && changesAt(rewrite, node, unit)[variant])
        .find(Boolean);
      if (!change) return false;
      change();
      unit.relink();
      tally(rewrite);
      tidyUp();
      return true;
    });
  }

  private tidy(unit: Unit, tally: Tally): void {
    settle(
      unit,
      this.options.rewrites.filter(({ stage }) => stage === 'tidy'),
      tally,
    );
  }

  private changed(change: (unit: Unit, tally: Tally) => boolean): Shader | undefined {
    const [unit, counts] = [this.unit.fork(), { ...this.counts }];
    return change(unit, tallyInto(counts)) ? new Shader(unit, counts, this.options, this.mostWork) : undefined;
  }
}
