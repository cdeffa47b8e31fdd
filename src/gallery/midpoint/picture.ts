import {
  MIDPOINT_HEIGHT as HEIGHT,
  MIDPOINT_MARGIN as MARGIN,
  MIDPOINT_WIDTH as WIDTH,
  type Point,
  waterLevel,
} from '../../terrain/index.ts';

function trace(context: CanvasRenderingContext2D, line: readonly Point[]): void {
  context.beginPath();
  for (const [x, y] of line) context.lineTo(x, y);
}

/** Draws the scene, with its water and land `risen` from 0, below the frame, to 1, in place. */
export function drawScene(context: CanvasRenderingContext2D, skyline: readonly Point[], risen: number): void {
  const lift = (y: number): number => HEIGHT + (y - HEIGHT) * risen;
  const sky = context.createLinearGradient(0, 0, 0, HEIGHT);
  sky.addColorStop(0, '#47c');
  sky.addColorStop(0.75, '#fc8');
  context.fillStyle = sky;
  context.fillRect(0, 0, WIDTH, HEIGHT);

  context.fillStyle = '#248';
  context.fillRect(0, lift(waterLevel(skyline.map(([, y]) => y))), WIDTH, HEIGHT);

  context.fillStyle = context.strokeStyle = '#000';
  trace(context, [[MARGIN, HEIGHT], ...skyline.map(([x, y]): Point => [x, lift(y)]), [WIDTH - MARGIN, HEIGHT]]);
  context.fill();
  context.lineWidth = 2 * MARGIN;
  context.strokeRect(0, 0, WIDTH, HEIGHT);
}

/** Draws the line before a subdivision, and how far each new vertex moved from the middle of its segment. */
export function drawWorking(context: CanvasRenderingContext2D, coarse: readonly Point[], fine: readonly Point[]): void {
  context.lineWidth = 1;
  context.strokeStyle = '#fff';
  trace(context, coarse);
  context.stroke();

  context.strokeStyle = context.fillStyle = '#ff5d5d';
  for (let index = 1; index < coarse.length; index++) {
    const [x, y] = fine[2 * index - 1];
    trace(context, [
      [x, (coarse[index - 1][1] + coarse[index][1]) / 2],
      [x, y],
    ]);
    context.stroke();
    context.beginPath();
    context.arc(x, y, Math.min(4, 1 + 24 / coarse.length), 0, 2 * Math.PI);
    context.fill();
  }
}
