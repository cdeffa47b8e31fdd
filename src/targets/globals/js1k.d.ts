declare global {
  /** The canvas, which fills the window. */
  const a: HTMLCanvasElement;
  /** The page's body. */
  const b: HTMLBodyElement;
  /** The canvas's 2D context. */
  const c: CanvasRenderingContext2D;
  /** The document, on the live site only. The shim that JS1K offers for download lacks it: prefer `document`. */
  const d: Document;
}

export {};
