/** The element that `data-part="name"` marks. */
export const part = <Found extends HTMLElement = HTMLElement>(root: ParentNode, name: string): Found =>
  root.querySelector<Found>(`[data-part="${name}"]`)!;

export const fromTemplate = (id: string): HTMLElement =>
  document.querySelector<HTMLTemplateElement>(`#${id}`)!.content.firstElementChild!.cloneNode(true) as HTMLElement;

/** `tree-canopy` or `treeCanopy` → `Tree canopy`. */
export function titleOf(name: string): string {
  const words = name.split(/-|(?=[A-Z])/).join(' ');
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}

export function watchVisibility(element: Element, onChange: (isVisible: boolean) => void): void {
  new IntersectionObserver((entries) => onChange(entries.at(-1)!.isIntersecting)).observe(element);
}

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;
