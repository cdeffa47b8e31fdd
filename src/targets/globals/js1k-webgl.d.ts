import './shaders.js';

declare global {
  /** The canvas, which fills the window. */
  const a: HTMLCanvasElement;
  /** The page's body. */
  const b: HTMLBodyElement;
  /** The document, on the live site only. The shim that JS1K offers for download lacks it: prefer `document`. */
  const d: Document;
  /** The canvas's WebGL context, with antialiasing and a stencil buffer. */
  const g: WebGLRenderingContext;
}
