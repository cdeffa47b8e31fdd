/**
 * An intro may wait for a click on a small button, which clicks at random would miss.
 *
 * @returns A function that gives the middle of an element which listens for clicks and has had none, if there is one.
 */
export function watchControls(): () => { x: number; y: number } | undefined {
  const MOST_CONTROLS = 20;
  const CLICKS = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
  const { min, max, floor } = Math;
  const listening = new Set<unknown>();
  const clicked = new Set<unknown>();
  let [tries, calls] = [0, 0];

  const { addEventListener } = EventTarget.prototype;
  addEventListener.call(window, 'click', (event) => event.composedPath().forEach((each) => clicked.add(each)), true);
  EventTarget.prototype.addEventListener = function (...values) {
    if (CLICKS.includes(values[0])) listening.add(this);
    return Reflect.apply(addEventListener, this, values);
  };
  const listens = (element: Element): boolean =>
    listening.has(element) || CLICKS.some((type) => Reflect.get(element, `on${type}`));

  return () => {
    // Looking through a large page is slow, so after the first second it is done once a second.
    if (tries === MOST_CONTROLS || (++calls > 60 && calls % 60 !== 0)) return undefined;
    for (const element of document.querySelectorAll('*')) {
      if (clicked.has(element) || !listens(element)) continue;
      const box = element.getBoundingClientRect();
      const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
      const [left, right] = [max(box.left, 0), min(box.right, clientWidth)];
      const [top, bottom] = [max(box.top, 0), min(box.bottom, clientHeight)];
      if (left >= right || top >= bottom) continue;
      clicked.add(element);
      tries++;
      return { x: floor((left + right) / 2), y: floor((top + bottom) / 2) };
    }
    return undefined;
  };
}
