declare global {
  /** The canvas's 2D context. */
  const a: CanvasRenderingContext2D;
  /** The page's body. */
  const b: HTMLBodyElement;
  /** The canvas, which is 300×150 until the entry sizes it. */
  const c: HTMLCanvasElement;
}

export {};
