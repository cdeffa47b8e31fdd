import { type SceneName, SCENES } from '../terrain/index.ts';

/** What the page's URL holds. */
export interface Address {
  seed: string;
  scene: SceneName;
}

export const MAX_SEED_LENGTH = 200;
const HOME: Address = { seed: 'js1k', scene: 'landscape' };

const isScene = (name: string): name is SceneName => Object.hasOwn(SCENES, name);

/** Reads a query string. Whatever cannot be used is replaced by the default, and explained in `problems`. */
export function parseAddress(query: string): Address & { problems: string[] } {
  const parameters = new URLSearchParams(query);
  const seed = parameters.get('seed') ?? HOME.seed;
  const scene = parameters.get('scene') ?? HOME.scene;
  const address = { ...HOME, problems: [] as string[] };

  // A broken percent escape decodes to the replacement character.
  if (seed.includes('\uFFFD')) address.problems.push(`The link's seed is damaged, so this is “${HOME.seed}”.`);
  else if (seed.length > MAX_SEED_LENGTH) {
    address.problems.push(`The link's seed is over ${MAX_SEED_LENGTH} characters long, so this is “${HOME.seed}”.`);
  } else address.seed = seed;

  if (isScene(scene)) address.scene = scene;
  else address.problems.push(`No scene is called “${scene.slice(0, 40)}”, so this is the ${HOME.scene}.`);
  return address;
}

export const formatAddress = ({ seed, scene }: Address): string => `?${new URLSearchParams({ seed, scene })}`;
