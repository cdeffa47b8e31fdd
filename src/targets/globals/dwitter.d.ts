declare global {
  /** The canvas: 1920×1080, white by CSS, and never cleared by the page. */
  const c: HTMLCanvasElement;
  /** The canvas's 2D context. */
  const x: CanvasRenderingContext2D;
  /** `Math.sin`. */
  const S: (angle: number) => number;
  /** `Math.cos`. */
  const C: (angle: number) => number;
  /** `Math.tan`. */
  const T: (angle: number) => number;
  /** An `rgba` colour. Channels are truncated, and are 0 if left out. Alpha is 1 if left out. */
  const R: (red?: number, green?: number, blue?: number, alpha?: number) => string;
}

export {};
