import type { Hasher } from './hash.ts';

/** Keeps the entry on its page and free of earlier runs. What it tried to show, animate or open goes into `log`. */
export function confine(log: Hasher): void {
  localStorage.clear();
  sessionStorage.clear();
  window.name = '';
  Object.defineProperty(Document.prototype, 'cookie', { get: () => '', set: () => {} });

  const answers = { alert: undefined, confirm: true, prompt: '1', open: null, print: undefined, reload: undefined };
  for (const [name, answer] of Object.entries(answers)) {
    Reflect.set(window, name, (text?: unknown) => {
      log.add(`${name} ${text}`);
      return answer;
    });
  }
  const { animate } = Element.prototype;
  Element.prototype.animate = function (keyframes, options) {
    log.add(JSON.stringify([keyframes, options]));
    return animate.call(this, keyframes, options);
  };
  // These two wait on the user, and would answer by the real clock.
  Element.prototype.requestPointerLock = Element.prototype.requestFullscreen = async () => {};
  // The page's security policy does not cover peer connections.
  Reflect.deleteProperty(window, 'RTCPeerConnection');
  Reflect.deleteProperty(window, 'webkitRTCPeerConnection');

  window.navigation?.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument) return;
    log.add(`navigate ${event.navigationType}`);
    event.preventDefault();
  });
}
