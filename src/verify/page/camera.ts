import type { Hasher } from './hash.ts';

export interface Camera {
  /** Hashes of every canvas on the page and of the page around them, and whether each canvas is one flat colour. */
  readonly capture: () => { pixels: string; page: string; isFlat: boolean };
  /** Waits for drawing that the browser has put off, so that it can be timed. */
  readonly flush: () => void;
  /** Resolves once the images that the entry has asked for are in, so that they arrive at the same frame each run. */
  readonly imagesLoaded: () => Promise<unknown>;
  /** Whether a kind of WebGL was asked for that this browser cannot give to any canvas. */
  readonly lacksWebGl: () => boolean;
}

export function installCamera(createHasher: () => Hasher, isOwnPage = false): Camera {
  const { getContext } = HTMLCanvasElement.prototype;
  const { drawImage, getImageData } = CanvasRenderingContext2D.prototype;
  const copy = document.createElement('canvas');
  const copyContext = copy.getContext('2d', { willReadFrequently: true })!;

  let lacksWebGl = false;
  // WebGL clears its picture once it has been shown, which happens by the real clock.
  HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, type: string, options?: object) {
    if (!/^(experimental-)?webgl2?$/.test(type)) return getContext.call(this, type, options);
    const context = getContext.call(this, type, { ...options, preserveDrawingBuffer: true });
    if (!context && type !== 'experimental-webgl2')
      lacksWebGl ||= !getContext.call(document.createElement('canvas'), type);
    return context;
  } as typeof getContext;

  let loading: Promise<unknown>[] = [];
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!;
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    set(this: HTMLImageElement, url: string) {
      source.set!.call(this, url);
      if (!url || this.loading === 'lazy') return;
      loading.push(
        new Promise((resolve) => {
          this.addEventListener('load', resolve);
          this.addEventListener('error', resolve);
        }),
      );
    },
  });

  /** Reading through a copy serves every kind of context, and gives none to a canvas that has none yet. */
  function read(canvas: HTMLCanvasElement, width = canvas.width, height = canvas.height): Int32Array {
    if (!canvas.width || !canvas.height) return new Int32Array();
    copy.width = width;
    copy.height = height;
    Reflect.apply(drawImage, copyContext, [canvas, 0, 0]);
    return new Int32Array(getImageData.call(copyContext, 0, 0, width, height).data.buffer);
  }

  /** Scripts and inline handlers are left out: they are code, which golfing changes, and they do not show. */
  function describe(node: Node): string {
    if (!(node instanceof Element)) return node.nodeType === node.TEXT_NODE ? node.nodeValue! : '';
    if (node.localName === 'script') return '';
    const attributes = [...node.attributes].filter(({ name }) => !name.startsWith('on'));
    const { value, checked, scrollLeft, scrollTop, sheet } = node as HTMLInputElement & HTMLStyleElement;
    const state = [value, checked, scrollLeft, scrollTop, ...[...(sheet?.cssRules ?? [])].map((rule) => rule.cssText)];
    const children = [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].map(describe).join('');
    return `<${node.localName} ${attributes.map(({ name, value }) => `${name}=${value}`).sort()} ${state}>${children}</>`;
  }

  /**
   * Two pages that look the same may differ in their markup: in ids, in spaces, and in the elements that start the
   * program. So this describes what is shown, and where.
   */
  function describeShown(): { description: string; hasContent: boolean } {
    const within = (root: ParentNode): Element[] =>
      [...root.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
    // A value with a `var()` in it keeps its spaces.
    const tight = (css: string): string => css.replace(/\s/g, '');
    let hasContent = false;
    const boxes = within(document).flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      // Firefox lays out what is inside a canvas, though it never shows it.
      if ((!width && !height) || element.parentElement?.closest('canvas')) return [];
      const { localName, value, checked, scrollLeft, scrollTop, style } = element as HTMLInputElement;
      hasContent ||= !['html', 'body', 'canvas'].includes(localName);
      const attributes = [...element.attributes]
        .filter(({ name }) => !/^(on|(id|style)$)/.test(name))
        .map((attribute) => `${attribute.name}=${attribute.value}`);
      const state = [x, y, width, height, value, checked, scrollLeft, scrollTop, tight(style?.cssText ?? '')];
      return `<${localName} ${attributes.sort()} ${state}>`;
    });
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
    const text = document.body?.innerText.trim() ?? '';
    const description = JSON.stringify([
      boxes,
      rules.map(tight).filter((rule) => !rule.endsWith('{}')),
      text,
      document.title,
    ]);
    return { description, hasContent: hasContent || text !== '' };
  }

  return {
    capture() {
      const pixels = createHasher();
      const page = createHasher();
      let isFlat = true;
      for (const canvas of document.querySelectorAll('canvas')) {
        const colours = read(canvas);
        pixels.add(colours);
        for (let index = 1; isFlat && index < colours.length; index++) isFlat = colours[index] === colours[0];
      }
      const shown = isOwnPage ? describeShown() : undefined;
      page.add(shown?.description ?? describe(document.documentElement));
      return { pixels: pixels.digest(), page: page.digest(), isFlat: isFlat && !shown?.hasContent };
    },
    lacksWebGl: () => lacksWebGl,
    flush() {
      for (const canvas of document.querySelectorAll('canvas')) read(canvas, 1, 1);
    },
    imagesLoaded() {
      const all = Promise.all(loading);
      loading = [];
      return all;
    },
  };
}
