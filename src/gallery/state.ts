import type { SceneName } from '../terrain/index.ts';
import { type Address, formatAddress, parseAddress } from './address.ts';
import type { EditedShader } from './generation/protocol.ts';

/** What the whole page shares. The seed and the explorer's scene are kept in the URL. */
export class PageState implements Address {
  seed!: string;
  scene!: SceneName;
  /** What was wrong with the URL. */
  problems: string[] = [];
  readonly edits = new Map<SceneName, EditedShader>();
  readonly #listeners: (() => void)[] = [];

  constructor() {
    this.#readAddress();
    addEventListener('popstate', () => this.#readAddress());
  }

  /** Calls `listener` now and after every change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Changes the seed or scene. A new history entry lets Back undo it, and return to the same place on the page. */
  go(change: Partial<Address>, entry: 'pushState' | 'replaceState' = 'pushState'): void {
    history[entry](null, '', formatAddress({ seed: this.seed, scene: this.scene, ...change }));
    this.#readAddress();
  }

  edit(scene: SceneName, shader: EditedShader | undefined): void {
    if (shader) this.edits.set(scene, shader);
    else this.edits.delete(scene);
    this.#notify();
  }

  #readAddress(): void {
    ({ seed: this.seed, scene: this.scene, problems: this.problems } = parseAddress(location.search));
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
