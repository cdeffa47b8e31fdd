declare global {
  /** The canvas, which fills the window. */
  const a: HTMLCanvasElement;
  /** The page's body. */
  const b: HTMLBodyElement;
  /** The canvas's 2D context. */
  const c: CanvasRenderingContext2D;
  /** The document. */
  const d: Document;
  /** Whether the browser is on a phone or tablet. */
  const M: boolean;
}

export {};
