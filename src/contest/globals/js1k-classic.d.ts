declare global {
  /** The canvas's 2D context. */
  const a: CanvasRenderingContext2D;
  /** The page's body. */
  const b: HTMLBodyElement;
  /** The canvas, which fills the window. */
  const c: HTMLCanvasElement;
}

export {};
