import { MAX_SEED_LENGTH } from './address.ts';
import { part } from './dom.ts';
import type { PageState } from './state.ts';

const TYPING_PAUSE_MS = 250;

/** Ties a text box and a "new seed" button to the page's seed. */
export function mountSeedBox(root: HTMLElement, state: PageState): void {
  const input = part<HTMLInputElement>(root, 'seed');
  let pause: number | undefined;
  input.maxLength = MAX_SEED_LENGTH;
  input.addEventListener('input', () => {
    clearTimeout(pause);
    pause = window.setTimeout(() => state.go({ seed: input.value }, 'replaceState'), TYPING_PAUSE_MS);
  });
  part(root, 'new-seed').addEventListener('click', () => state.go({ seed: Math.random().toString(36).slice(2, 8) }));
  state.watch(() => {
    input.value = state.seed;
  });
}
